package dev.tagyard.engine.internal.background.job;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.job.Job;
import dev.tagyard.engine.internal.background.Lease;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.support.Node;
import dev.tagyard.engine.internal.support.TaskRunner;
import dev.tagyard.engine.internal.support.async.Failures;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.write.Command;
import dev.tagyard.engine.internal.write.CommitBuilder;
import dev.tagyard.engine.internal.write.Writer;
import dev.tagyard.port.Document;
import dev.tagyard.port.Head;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Runs a tenant's jobs a step each in turn, on the one node that holds its lease. */
final class JobRunner implements TaskRunner {
  private static final System.Logger LOG = System.getLogger(JobRunner.class.getName());
  private static final String LEASE = "jobs";
  private static final Duration LEASE_SPAN = Duration.ofSeconds(10);
  private static final int JOBS_AT_ONCE = 8;

  private final Node node;
  private final Writer writer;
  private final Function<Job, JobSteps> steps;

  JobRunner(Node node, Writer writer, Function<Job, JobSteps> steps) {
    this.node = node;
    this.writer = writer;
    this.steps = steps;
  }

  @Override
  public CompletableFuture<Optional<Instant>> run(TenantId tenant, Head head) {
    return Lease.take(node, tenant, LEASE, LEASE_SPAN)
        .thenCompose(
            taken ->
                taken
                    .map(
                        lease ->
                            work(tenant)
                                .handle(
                                    (next, failure) ->
                                        lease
                                            .release()
                                            .thenCompose(
                                                unused ->
                                                    failure == null
                                                        ? completedFuture(next)
                                                        : CompletableFuture
                                                            .<Optional<Instant>>failedFuture(
                                                                failure)))
                                .thenCompose(released -> released))
                    .orElseGet(() -> completedFuture(Optional.of(node.clock().now()))));
  }

  private CompletableFuture<Optional<Instant>> work(TenantId tenant) {
    var slice = node.scheduler().startStopwatch();
    return Futures.iterate(true, busy -> !busy || slice.passed(SLICE), unused -> stepEach(tenant))
        .thenCompose(
            busy ->
                busy
                    ? completedFuture(Optional.of(node.clock().now()))
                    : writer.submit(tenant, Command.alone(this::fence)));
  }

  private Optional<Instant> fence(CommitBuilder batch) {
    if (!batch.documents(DocumentKind.RUNNING_JOB).isEmpty()) {
      return Optional.of(node.clock().now());
    }
    if (!batch.base().isEmpty()) {
      batch.force(batch.base().dueAt(), Head.Phase.OPEN);
    }
    return Optional.empty();
  }

  /** Returns false if no job is running. */
  private CompletableFuture<Boolean> stepEach(TenantId tenant) {
    return node.repository()
        .documents(tenant, DocumentKind.RUNNING_JOB.word(), null, JOBS_AT_ONCE)
        .thenCompose(
            running ->
                Futures.all(running.stream().map(document -> step(tenant, document)).toList()))
        .thenApply(stepped -> !stepped.isEmpty());
  }

  private CompletableFuture<Boolean> step(TenantId tenant, Document document) {
    JobRecord job = JobRecord.read(document);
    return Futures.started(() -> steps.apply(job.job()).step(tenant, job))
        .thenCompose(
            next ->
                next.isRunning()
                    ? node.repository()
                        .swapDocument(
                            tenant,
                            new Change<>(
                                document,
                                DocumentKind.RUNNING_JOB.create(
                                    node.ids(), document.id(), next.text())))
                    : end(tenant, next))
        .exceptionallyCompose(failure -> failOrRetry(tenant, job, Failures.translate(failure)));
  }

  /** A busy or absent store passes. Anything else would fail again, and hold up the other jobs. */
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
    String id = job.job().id();
    return writer.submit(
        tenant,
        Command.alone(
            batch -> {
              if (batch.documents(DocumentKind.RUNNING_JOB).stream()
                  .noneMatch(running -> running.id().equals(id))) {
                return false;
              }
              if (job.job().status() == Job.Status.DONE) {
                batch
                    .draft()
                    .onBehalfOf(job.job().actor(), () -> steps.apply(job.job()).finish(batch, job));
              }
              batch.put(DocumentKind.RUNNING_JOB, id, null);
              batch.add(DocumentKind.FINISHED_JOB, id, job.finishedAt(node.clock().now()).text());
              return true;
            }));
  }
}
