package dev.tagyard.app.cli;

import static java.util.Objects.requireNonNull;

import dev.tagyard.app.config.Configuration;
import dev.tagyard.engine.StoreFiles;
import dev.tagyard.engine.Tagyard;
import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "copy",
    description = {
      "Copies every tenant, with its ids and events, from one store to another.",
      "The source may be in use. It can be run again after an interruption."
    },
    sortOptions = false)
final class CopyCommand implements Runnable {
  @Spec private @Nullable CommandSpec spec;

  @Option(names = "--from", required = true, paramLabel = "URL", description = "Left unchanged.")
  private String from = "";

  @Option(names = "--to", required = true, paramLabel = "URL", description = "Usually a new store.")
  private String to = "";

  @Option(
      names = "--follow",
      description = "Then keep the target up to date, and show the lag, until interrupted.")
  private boolean follow;

  @Override
  public void run() {
    PrintWriter out = requireNonNull(spec).commandLine().getOut();
    try (var engines = new CommandEngines(Configuration.parse(""));
        var report = new TenantReport("copy", out)) {
      StoreFiles source = engines.open(from).files();
      Tagyard target = engines.open(to);
      if (follow) {
        new FollowLoop(report).run(progress -> source.followInto(target, progress));
      } else {
        source.copyTo(target, report.progress(), report::copied);
        report.finish();
      }
    }
  }
}
