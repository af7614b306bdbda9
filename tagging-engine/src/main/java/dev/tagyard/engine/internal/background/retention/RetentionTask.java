package dev.tagyard.engine.internal.background.retention;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.schedule.Times;
import dev.tagyard.engine.event.Retention;
import dev.tagyard.engine.internal.background.JobIds;
import dev.tagyard.engine.internal.background.undo.Undos;
import dev.tagyard.engine.internal.support.BackgroundTask;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.support.DocumentStore;
import dev.tagyard.engine.internal.support.NodeClock;
import dev.tagyard.engine.internal.support.TaskRunner;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.log.LogFloor;
import dev.tagyard.engine.internal.support.log.LogReader;
import dev.tagyard.engine.internal.write.CommitBuilder;
import dev.tagyard.engine.internal.write.Receipts;
import dev.tagyard.port.Head;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;

/**
 * Drops what has outlived the retention: events, their histories, and the records of finished jobs.
 * It also drops expired idempotency keys. An event that a sink has yet to publish is kept.
 */
public final class RetentionTask implements TaskRunner {
  /** A change of the retention takes effect within this long. */
  private static final Duration MAX_INTERVAL = Duration.ofDays(1);

  /**
   * A busy tenant always has an event that is about to expire, and is still trimmed only this
   * often.
   */
  private static final Duration MIN_INTERVAL = Duration.ofHours(1);

  private static final int EVENTS_PER_RUN = 20_000;
  private static final int JOBS_PER_RUN = 100;

  private final LogReader log;
  private final LogFloor floors;
  private final HistoryUpkeep histories;
  private final ReceiptSweep receipts;
  private final DocumentStore documents;
  private final NodeClock clock;
  private final BiFunction<TenantId, Head, CompletableFuture<Long>> publishedThrough;
  private final Retention retention;

  public RetentionTask(
      LogReader log,
      LogFloor floors,
      HistoryUpkeep histories,
      ReceiptSweep receipts,
      DocumentStore documents,
      NodeClock clock,
      BiFunction<TenantId, Head, CompletableFuture<Long>> publishedThrough,
      Retention retention) {
    this.log = log;
    this.floors = floors;
    this.histories = histories;
    this.receipts = receipts;
    this.documents = documents;
    this.clock = clock;
    this.publishedThrough = publishedThrough;
    this.retention = retention;
  }

  /** The hint is written once, and remains for as long as the tenant exists. */
  public void markFirstCommit(CommitBuilder builder) {
    if (builder.base().isEmpty()) {
      builder.markDue(
          BackgroundTask.TRIM,
          clock.now().plus(shorter(retention.span().orElse(MAX_INTERVAL), MAX_INTERVAL)));
    }
  }

  @Override
  public CompletableFuture<Optional<Instant>> run(TenantId tenant, Head head) {
    Instant now = clock.now();
    return trim(tenant, head, now)
        .thenCombine(
            receipts.run(tenant, now),
            (next, expiry) ->
                expiry
                    .map(at -> at.isAfter(now) ? Times.later(at, now.plus(MIN_INTERVAL)) : now)
                    .filter(at -> !Times.reached(next.orElse(null), at))
                    .or(() -> next));
  }

  private CompletableFuture<Optional<Instant>> trim(TenantId tenant, Head head, Instant now) {
    Duration span = retention.span().orElse(null);
    if (span == null) {
      return completedFuture(Optional.of(now.plus(MAX_INTERVAL)));
    }
    Instant cutoff = now.minus(span);
    Instant keysFrom = now.minus(Receipts.LIFETIME);
    return publishedThrough
        .apply(tenant, head)
        .thenCombine(Undos.neededAfter(documents, tenant), Math::min)
        .thenCompose(last -> trimEvents(tenant, last, cutoff))
        .thenCombine(
            // A repeated write is answered with its job, so that is kept for as long as its key.
            dropJobs(tenant, cutoff.isBefore(keysFrom) ? cutoff : keysFrom),
            (oldestKept, moreJobs) -> {
              Instant oldest = oldestKept.orElse(now);
              if (moreJobs || oldest.isBefore(cutoff)) {
                return Optional.of(now);
              }
              Duration interval = shorter(Duration.between(cutoff, oldest), MAX_INTERVAL);
              return Optional.of(
                  Times.later(
                      now.plus(interval), now.plus(shorter(span.dividedBy(10), MIN_INTERVAL))));
            });
  }

  /**
   * Trims no further than {@code last}. Returns when the oldest event left up to it was recorded.
   */
  private CompletableFuture<Optional<Instant>> trimEvents(
      TenantId tenant, long last, Instant cutoff) {
    return log.floor(tenant)
        .thenCompose(
            floor -> floor < last ? raise(tenant, floor, last, cutoff) : completedFuture(floor))
        .thenCompose(floor -> histories.trim(tenant).thenApply(unused -> floor))
        .thenCompose(
            floor -> floor < last ? log.oldestTime(tenant) : completedFuture(Optional.empty()));
  }

  /** Returns the new floor. */
  private CompletableFuture<Long> raise(TenantId tenant, long floor, long last, Instant cutoff) {
    return log.lastBefore(tenant, cutoff, floor, Math.min(last, floor + EVENTS_PER_RUN))
        .thenCompose(
            through ->
                through > floor
                    ? floors.raise(tenant, through).thenApply(unused -> through)
                    : completedFuture(floor));
  }

  /** Returns whether there may be more to drop. A job's mark goes last, since erasures need it. */
  private CompletableFuture<Boolean> dropJobs(TenantId tenant, Instant cutoff) {
    return dropOldest(DocumentKind.FINISHED_JOB, tenant, cutoff)
        .thenCompose(
            more ->
                more
                    ? completedFuture(true)
                    : dropOldest(DocumentKind.JOB_WITH_PROBLEMS, tenant, cutoff));
  }

  /** Their ids are jobs', which sort by when they began. */
  private CompletableFuture<Boolean> dropOldest(
      DocumentKind kind, TenantId tenant, Instant cutoff) {
    return documents
        .page(kind, tenant, null, JOBS_PER_RUN)
        .thenCompose(
            jobs ->
                Futures.all(
                    jobs.stream()
                        .filter(job -> JobIds.timeOf(job.id()).isBefore(cutoff))
                        .map(job -> documents.delete(tenant, job))
                        .toList()))
        .thenApply(dropped -> dropped.size() == JOBS_PER_RUN);
  }

  private static Duration shorter(Duration first, Duration second) {
    return first.compareTo(second) < 0 ? first : second;
  }
}
