package dev.tagyard.engine.internal.background;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.job.Job;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.support.NodeClock;
import dev.tagyard.engine.internal.write.Command;
import dev.tagyard.engine.internal.write.CommitBuilder;
import dev.tagyard.engine.internal.write.Writer;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The job by which an import can be undone. It has the same id in every tenant that the file names.
 * The importer does the work, from one thread. The stored job only waits, and fails unless the
 * importer keeps putting that off, so an import whose node has died does not seem to run for ever.
 */
public final class ImportJob {
  /** The step of a job that is no longer put off. */
  static final JobSteps CUT_OFF = (tenant, job) -> completedFuture(job.ended(Job.Status.FAILED));

  private static final Duration TIMEOUT = Duration.ofMinutes(1);
  private static final Duration RENEWAL = Duration.ofSeconds(10);

  private final Writer writer;
  private final NodeClock clock;
  private final Actor caller;
  private final Map<TenantId, Progress> tenants = new LinkedHashMap<>();
  private @Nullable JobRecord started;

  /** The rows that are not yet counted in the stored job, and when that was last written. */
  private record Progress(int rows, Instant storedAt) {}

  public ImportJob(Writer writer, NodeClock clock, Actor caller) {
    this.writer = writer;
    this.clock = clock;
    this.caller = caller;
  }

  /** Null until there have been rows. */
  public @Nullable String id() {
    return started == null ? null : started.job().id();
  }

  /** Must complete before rows are submitted. Answers with the job's id. */
  public CompletableFuture<String> beforeRows(TenantId tenant) {
    Instant now = clock.now();
    Progress progress = tenants.get(tenant);
    if (progress != null && now.isBefore(progress.storedAt().plus(RENEWAL))) {
      return completedFuture(requireNonNull(id()));
    }
    return writer
        .submit(
            tenant,
            Command.alone(
                builder -> progress == null ? start(builder) : renew(builder, progress.rows())))
        .thenApply(
            job -> {
              started = job;
              tenants.put(tenant, new Progress(0, now));
              return job.job().id();
            });
  }

  /** Counts rows that have been submitted. */
  public void afterRows(TenantId tenant, int rows) {
    tenants.computeIfPresent(
        tenant, (id, earlier) -> new Progress(earlier.rows() + rows, earlier.storedAt()));
  }

  /** The tenants in which the job must be {@linkplain #end ended}. */
  public Set<TenantId> tenants() {
    return tenants.keySet();
  }

  /** Takes its turn after the rows that have been submitted. */
  public CompletableFuture<?> end(TenantId tenant, Job.Status status) {
    int rows = requireNonNull(tenants.get(tenant)).rows();
    return writer.submit(
        tenant,
        Command.alone(
            builder -> {
              stored(builder, DocumentKind.RUNNING_JOB)
                  .ifPresentOrElse(
                      job -> JobRunner.finish(builder, job.plus(rows).ended(status)),
                      () ->
                          correct(
                              builder,
                              job ->
                                  JobSpan.close(builder, job.plus(rows).ended(status))
                                      .finishedAt(builder.nodeTime())));
              return status;
            }));
  }

  private JobRecord start(CommitBuilder builder) {
    JobRecord job =
        started == null
            ? JobRecord.start(builder, Job.Kind.IMPORT, List.of()).requestedBy(caller)
            : started;
    Jobs.record(builder, JobSpan.open(builder, job).waitingUntil(builder.nodeTime().plus(TIMEOUT)));
    return job;
  }

  private JobRecord renew(CommitBuilder builder, int rows) {
    stored(builder, DocumentKind.RUNNING_JOB)
        .map(job -> job.plus(rows).waitingUntil(builder.nodeTime().plus(TIMEOUT)))
        .ifPresentOrElse(
            job -> builder.edits().put(DocumentKind.RUNNING_JOB, job.job().id(), job),
            () -> correct(builder, job -> JobSpan.reopen(job.plus(rows))));
    return requireNonNull(started);
  }

  /** Updates a job that was taken to be cut off, when its file had only paused. */
  private void correct(CommitBuilder builder, UnaryOperator<JobRecord> change) {
    stored(builder, DocumentKind.FINISHED_JOB)
        .ifPresent(
            job ->
                builder.edits().put(DocumentKind.FINISHED_JOB, job.job().id(), change.apply(job)));
  }

  private Optional<JobRecord> stored(CommitBuilder builder, DocumentKind kind) {
    return builder.edits().get(kind, requireNonNull(id()), JobRecord.class, JobRecord::read);
  }
}
