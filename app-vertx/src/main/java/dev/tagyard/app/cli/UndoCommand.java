package dev.tagyard.app.cli;

import static java.util.Objects.requireNonNull;

import dev.tagyard.api.TenantApi;
import dev.tagyard.api.json.JsonWriter;
import dev.tagyard.api.rest.BulkJson;
import dev.tagyard.api.rest.JobJson;
import dev.tagyard.api.rest.UndoJson;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.job.Undo;
import dev.tagyard.domain.schedule.Times;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "undo",
    description = {
      "Takes back what a job or an import did, or what one caller did in a span of time.",
      "Waits for that, prints its job as JSON, and exits with 1 unless it is done and no entity refused."
    },
    sortOptions = false)
final class UndoCommand implements Runnable {
  @Spec private @Nullable CommandSpec spec;

  @Option(names = "--tenant", required = true, paramLabel = "NAME", description = "Which one.")
  private String tenant = "";

  @Mixin private final StoreOptions store = new StoreOptions();

  @Option(names = "--job", paramLabel = "ID", description = "The job to undo.")
  private @Nullable String job;

  @Option(
      names = "--actor",
      paramLabel = "ID",
      description = "In place of a job, the caller whose changes to undo.")
  private @Nullable String actor;

  @Option(names = "--from", paramLabel = "TIME", description = "The start of their changes.")
  private @Nullable String from;

  @Option(names = "--to", paramLabel = "TIME", description = "Their end; now by default.")
  private @Nullable String to;

  @Option(names = "--dry-run", description = "Only count the changes to taggings.")
  private boolean dryRun;

  @Override
  public void run() {
    Undo changes = UndoJson.of(job, actor, time("--from", from), time("--to", to));
    try (var engines = new CommandEngines(store.configuration())) {
      if (dryRun) {
        print(engines.open().tenant(tenant).previewUndo(changes).join(), BulkJson::writeMatched);
        return;
      }
      TenantApi api = engines.openForJobs().tenant(tenant);
      Job ended = api.undo(changes).thenCompose(api::awaitJob).join();
      print(ended, JobJson::write);
      requireWhole(ended);
    }
  }

  private static void requireWhole(Job job) {
    if (job.status() != Job.Status.DONE) {
      throw Code.INVALID_REQUEST.refusal(
          "the undo's status is %s; what it has done stays", Words.of(job.status()));
    }
    if (job.refused() > 0) {
      Job.Problem first = job.problems().get(0);
      throw Code.INVALID_REQUEST.refusal(
          "%d entities refused the undo; the first is %s: %s",
          job.refused(), first.entity(), first.detail());
    }
  }

  private <T> void print(T result, JsonWriter<T> writer) {
    JsonOutput.print(requireNonNull(spec).commandLine(), result, writer);
  }

  private static @Nullable Instant time(String flag, @Nullable String text) {
    return text == null ? null : Times.parse(flag, text);
  }
}
