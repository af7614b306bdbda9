package dev.tagyard.engine.internal.background;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.job.Job;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.support.DocumentStore;
import dev.tagyard.engine.internal.support.NodeClock;
import dev.tagyard.engine.internal.support.Pager;
import dev.tagyard.engine.internal.support.TaskRunner;
import dev.tagyard.engine.internal.support.async.Failures;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.async.Ticker;
import dev.tagyard.engine.internal.write.Command;
import dev.tagyard.engine.internal.write.CommitBuilder;
import dev.tagyard.engine.internal.write.Writer;
import dev.tagyard.port.Document;
import dev.tagyard.port.Head;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Runs a tenant's jobs in rotation, a step at a time, on the node that holds the lease. */
public final class JobRunner implements TaskRunner {
  private static final System.Logger LOG = System.getLogger(JobRunner.class.getName());

  private static final Duration LEASE_SPAN = Duration.ofSeconds(10);
  static final int JOBS_AT_ONCE = 8;

  private final DocumentStore documents;
  private final NodeClock clock;
  private final Ticker ticker;
  private final Lease lease;
  private final Writer writer;
  private final Function<Job, JobSteps> steps;

  public JobRunner(
      DocumentStore documents,
      NodeClock clock,
      Ticker ticker,
      Writer writer,
      Function<Job, JobSteps> steps) {
    this.documents = documents;
    this.clock = clock;
    this.ticker = ticker;
    this.lease = new Lease(documents, clock, "jobs", LEASE_SPAN);
    this.writer = writer;
    this.steps = steps;
  }

  @Override
  public CompletableFuture<Optional<Instant>> run(TenantId tenant, Head head) {
    return lease
        .whileHeld(tenant, () -> work(tenant))
        .thenApply(next -> next.orElse(Optional.of(clock.now())));
  }

  private CompletableFuture<Optional<Instant>> work(TenantId tenant) {
    var slice = ticker.startStopwatch();
    return Futures.iterate(true, busy -> !busy || slice.passed(SLICE), unused -> stepEach(tenant))
        .thenCompose(
            busy ->
                busy
                    ? completedFuture(Optional.of(clock.now()))
                    : writer.submit(tenant, Command.alone(this::fence)));
  }

  /** When the next step is due. A hint is put off only by a fence, so that no new job is missed. */
  private Optional<Instant> fence(CommitBuilder builder) {
    Instant now = clock.now();
    Optional<Instant> next =
        builder.documents(DocumentKind.RUNNING_JOB).stream()
            .map(running -> JobRecord.read(running).dueAt(now))
            .min(Comparator.naturalOrder());
    if (!next.equals(Optional.of(now))) {
      builder.fence();
    }
    return next;
  }

  /** Returns false if no job is running, or all are waiting. */
  private CompletableFuture<Boolean> stepEach(TenantId tenant) {
    return dueJobs(tenant)
        .thenCompose(
            due -> Futures.all(due.stream().map(document -> step(tenant, document)).toList()))
        .thenApply(busy -> busy.contains(true));
  }

  /** The oldest jobs whose next step is due. */
  private CompletableFuture<List<Document>> dueJobs(TenantId tenant) {
    Instant now = clock.now();
    List<Document> due = new ArrayList<>();
    return Pager.<Document>walk(
            JOBS_AT_ONCE,
            last ->
                documents.page(
                    DocumentKind.RUNNING_JOB,
                    tenant,
                    last == null ? null : last.id(),
                    JOBS_AT_ONCE),
            page -> {
              page.stream()
                  .filter(job -> JobRecord.read(job).dueAt(now).equals(now))
                  .forEach(due::add);
              return completedFuture(due.size() < JOBS_AT_ONCE);
            })
        .thenApply(unused -> due.stream().limit(JOBS_AT_ONCE).toList());
  }

  /** Returns false if the job now waits. */
  private CompletableFuture<Boolean> step(TenantId tenant, Document document) {
    JobRecord job = JobRecord.read(document);
    return Futures.started(() -> steps.apply(job.job()).step(tenant, job))
        .thenCompose(
            next ->
                (next.isRunning() ? save(tenant, document, job, next) : end(tenant, next))
                    .thenApply(saved -> !next.isWaiting()))
        .exceptionallyCompose(failure -> failOrRetry(tenant, job, Failures.translate(failure)));
  }

  /** A step that uses {@link JobCommands} has saved its progress, and returns the job as it was. */
  private CompletableFuture<Boolean> save(
      TenantId tenant, Document seen, JobRecord job, JobRecord next) {
    return next.equals(job)
        ? completedFuture(true)
        : documents
            .replace(DocumentKind.RUNNING_JOB, tenant, seen.id(), seen, next.text())
            .thenApply(Optional::isPresent);
  }

  /** A transient failure is retried. Any other would recur and delay the other jobs. */
  private CompletableFuture<Boolean> failOrRetry(
      TenantId tenant, JobRecord job, Throwable failure) {
    if (failure instanceof Refusal refusal && refusal.code().isTransient()) {
      return failedFuture(failure);
    }
    LOG.log(
        System.Logger.Level.ERROR, job.job().id() + " of tenant " + tenant + " failed", failure);
    return end(tenant, job.ended(Job.Status.FAILED));
  }

  private CompletableFuture<Boolean> end(TenantId tenant, JobRecord job) {
    return writer.submit(tenant, Command.alone(builder -> recordEnd(builder, job)));
  }

  /** Returns false if another node has already ended the job. */
  private boolean recordEnd(CommitBuilder builder, JobRecord ended) {
    Document stored = running(builder, ended.job().id()).orElse(null);
    if (stored == null) {
      return false;
    }
    // A job that can be cancelled saves its progress in its commits, so the store has the latest.
    JobRecord job =
        ended.job().kind().canBeCancelled()
            ? JobRecord.read(stored).ended(ended.job().status())
            : ended;
    if (job.job().status() == Job.Status.DONE) {
      builder
          .draft()
          .onBehalfOf(job.job().actor(), () -> steps.apply(job.job()).finish(builder, job));
    }
    finish(builder, steps.apply(job.job()).close(builder, job));
    return true;
  }

  /** Empty if the job has ended. */
  static Optional<Job> cancel(CommitBuilder builder, String id) {
    return running(builder, id)
        .map(stored -> finish(builder, JobRecord.read(stored).ended(Job.Status.CANCELLED)));
  }

  private static Optional<Document> running(CommitBuilder builder, String id) {
    return builder.documents(DocumentKind.RUNNING_JOB).stream()
        .filter(running -> running.id().equals(id))
        .findFirst();
  }

  /** Moves a running job to the finished ones. */
  static Job finish(CommitBuilder builder, JobRecord job) {
    JobRecord finished =
        JobSpan.close(builder, job).finishedAt(builder.nodeTime()).withoutWorkingNotes();
    builder.put(DocumentKind.RUNNING_JOB, job.job().id(), null);
    builder.add(DocumentKind.FINISHED_JOB, job.job().id(), finished.text());
    if (!job.job().problems().isEmpty()) {
      builder.add(DocumentKind.JOB_WITH_PROBLEMS, job.job().id(), "{}");
    }
    return finished.job();
  }
}
