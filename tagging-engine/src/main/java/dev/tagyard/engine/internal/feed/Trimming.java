package dev.tagyard.engine.internal.feed;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.schedule.Times;
import dev.tagyard.engine.event.Retention;
import dev.tagyard.engine.internal.support.BackgroundTask;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.support.Ids;
import dev.tagyard.engine.internal.support.Node;
import dev.tagyard.engine.internal.support.TaskRunner;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.log.LogFloor;
import dev.tagyard.engine.internal.support.log.LogReader;
import dev.tagyard.engine.internal.write.CommitBuilder;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Head;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Drops what has outlived the retention: events, and the records of finished jobs. */
public final class Trimming implements TaskRunner {
  /** A change of the retention takes effect within this long. */
  private static final Duration LONGEST_REST = Duration.ofDays(1);

  /**
   * A busy tenant always has an event that is about to expire, and is still trimmed only this
   * often.
   */
  private static final Duration SHORTEST_REST = Duration.ofHours(1);

  private static final int EVENTS_PER_RUN = 20_000;
  private static final int JOBS_PER_RUN = 100;

  private final Node node;
  private final LogReader log;
  private final LogFloor floors;
  private final Retention retention;

  public Trimming(Node node, Retention retention) {
    this.node = node;
    this.log = new LogReader(node.events(), node.bulk(), node.documents());
    this.floors = new LogFloor(node.events(), node.documents());
    this.retention = retention;
  }

  /** The hint is marked once, and stays for as long as the tenant does. */
  public void markFirstCommit(CommitBuilder batch) {
    if (batch.base().isEmpty()) {
      batch.markDue(
          BackgroundTask.TRIM,
          node.clock().now().plus(shorter(retention.span().orElse(LONGEST_REST), LONGEST_REST)));
    }
  }

  @Override
  public CompletableFuture<Optional<Instant>> run(TenantId tenant, Head head) {
    Instant now = node.clock().now();
    Duration span = retention.span().orElse(null);
    if (span == null) {
      return completedFuture(Optional.of(now.plus(LONGEST_REST)));
    }
    Instant cutoff = now.minus(span);
    return trimEvents(tenant, head.sequence(), cutoff)
        .thenCombine(
            dropJobs(tenant, cutoff),
            (oldestKept, moreJobs) -> {
              Instant oldest = oldestKept.orElse(now);
              if (moreJobs || oldest.isBefore(cutoff)) {
                return Optional.of(now);
              }
              Duration rest = shorter(Duration.between(cutoff, oldest), LONGEST_REST);
              return Optional.of(
                  Times.later(
                      now.plus(rest), now.plus(shorter(span.dividedBy(10), SHORTEST_REST))));
            });
  }

  /** Returns when the oldest event that is left was recorded. */
  private CompletableFuture<Optional<Instant>> trimEvents(
      TenantId tenant, long head, Instant cutoff) {
    return log.floor(tenant)
        .thenCompose(
            floor ->
                log.lastBefore(tenant, cutoff, floor, Math.min(head, floor + EVENTS_PER_RUN))
                    .thenCompose(
                        through ->
                            through > floor
                                ? floors.raise(tenant, through)
                                : CompletableFuture.allOf()))
        .thenCompose(unused -> node.events().read(tenant, 0, 1))
        .thenApply(page -> page.events().stream().findFirst().map(Envelope::recordedAt));
  }

  /** Jobs sort by when they began. Returns whether there may be more to drop. */
  private CompletableFuture<Boolean> dropJobs(TenantId tenant, Instant cutoff) {
    return node.repository()
        .documents(tenant, DocumentKind.FINISHED_JOB.word(), null, JOBS_PER_RUN)
        .thenCompose(
            jobs ->
                Futures.all(
                    jobs.stream()
                        .filter(
                            job ->
                                Ids.timeOf(job.id().substring(Job.ID_PREFIX.length()))
                                    .isBefore(cutoff))
                        .map(job -> node.repository().swapDocument(tenant, Change.deleted(job)))
                        .toList()))
        .thenApply(dropped -> dropped.size() == JOBS_PER_RUN);
  }

  private static Duration shorter(Duration first, Duration second) {
    return first.compareTo(second) < 0 ? first : second;
  }
}
