package dev.tagyard.app.cli;

import static java.util.Objects.requireNonNull;

import dev.tagyard.app.config.Configuration;
import dev.tagyard.domain.Words;
import dev.tagyard.engine.file.TenantCopy;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "copy",
    description = {
      "Copies every tenant, with its ids and events, from one store to another.",
      "It replaces no tenant, and can be run again after an interruption."
    },
    sortOptions = false)
final class CopyCommand implements Runnable {
  @Spec private @Nullable CommandSpec spec;

  @Option(names = "--from", required = true, paramLabel = "URL", description = "Only read.")
  private String from = "";

  @Option(names = "--to", required = true, paramLabel = "URL", description = "Usually a new store.")
  private String to = "";

  @Override
  public void run() {
    try (var bench = new Workbench(Configuration.parse(""));
        var report = new TenantReport("copy", requireNonNull(spec).commandLine().getOut())) {
      bench
          .open(from)
          .files()
          .copyTo(
              bench.open(to),
              report.progress(),
              copy -> {
                String line = Words.of(copy.outcome()) + "; " + copy.detail();
                if (copy.outcome() == TenantCopy.Outcome.FAILED) {
                  report.fault(copy.tenant(), List.of(line));
                } else {
                  report.success(copy.tenant(), line);
                }
              });
      report.finish();
    }
  }
}
