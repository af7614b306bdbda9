package dev.tagyard.app.cli;

import static java.util.Objects.requireNonNull;

import dev.tagyard.engine.file.TenantCheck;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "check",
    description = {
      "Recomputes summaries, counts and indexes from the records, and changes nothing.",
      "Names each difference, and then exits with 1."
    },
    sortOptions = false)
final class CheckCommand implements Runnable {
  @Spec private @Nullable CommandSpec spec;
  @Mixin private final StoreOptions store = new StoreOptions();

  @Option(names = "--tenant", paramLabel = "NAME", description = "Check only this one.")
  private @Nullable String tenant;

  @Override
  public void run() {
    try (var engines = new CommandEngines(store.configuration());
        var report = new TenantReport("check", requireNonNull(spec).commandLine().getOut())) {
      if (tenant == null) {
        engines.open().files().check(report.progress(), check -> print(report, check));
      } else {
        print(report, engines.open().tenant(tenant).files().check(report.progress()));
      }
      report.finish();
    }
  }

  private static void print(TenantReport report, TenantCheck check) {
    switch (check.outcome()) {
      case CLEAN -> report.success(check.tenant(), "clean");
      case SKIPPED -> report.success(check.tenant(), "skipped; it is being erased");
      case DIFFERENT -> report.failure(check.tenant(), check.differences());
      case BUSY ->
          report.failure(
              check.tenant(),
              List.of(
                  "not checked; it changed faster than it could be read, or was replaced; try again"));
    }
  }
}
