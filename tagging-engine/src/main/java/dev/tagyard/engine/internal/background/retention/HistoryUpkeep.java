package dev.tagyard.engine.internal.background.retention;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.support.BackgroundTask;
import dev.tagyard.engine.internal.support.DueHints;
import dev.tagyard.engine.internal.support.Envelopes;
import dev.tagyard.engine.internal.support.NodeClock;
import dev.tagyard.engine.internal.support.TaskRunner;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.async.Stopwatch;
import dev.tagyard.engine.internal.support.async.Ticker;
import dev.tagyard.engine.internal.support.log.Histories;
import dev.tagyard.engine.internal.support.log.LogReader;
import dev.tagyard.engine.internal.support.log.Retirements;
import dev.tagyard.engine.internal.write.Command;
import dev.tagyard.engine.internal.write.Writer;
import dev.tagyard.port.Bound;
import dev.tagyard.port.Head;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.TagRepository;
import dev.tagyard.port.Write;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * Keeps the {@link Histories} in step with the old end of the log. It adds the events from before a
 * migration, newest first, and deletes the chunks of events that have been trimmed.
 */
public final class HistoryUpkeep implements TaskRunner {
  /** A chunk has two keys, and each event may need a chunk of its own. */
  private static final int KEYS_PER_CHUNK = 2;

  private final TagRepository repository;
  private final LogReader log;
  private final DueHints hints;
  private final NodeClock clock;
  private final Ticker ticker;
  private final Writer writer;
  private final int chunksPerCommit;

  public HistoryUpkeep(
      Store store, LogReader log, DueHints hints, NodeClock clock, Ticker ticker, Writer writer) {
    this.repository = store.repository();
    this.log = log;
    this.hints = hints;
    this.clock = clock;
    this.ticker = ticker;
    this.writer = writer;
    this.chunksPerCommit = Math.max(1, store.pace().commitBudget() / KEYS_PER_CHUNK);
  }

  /** Schedules a backfill if the head calls for one. */
  public CompletableFuture<Void> notice(TenantId tenant, Head head) {
    return head.historyAfter() == 0
        ? CompletableFuture.allOf()
        : hints.mark(BackgroundTask.HISTORY, tenant, clock.now());
  }

  /** Backfills. It needs no fence, since no commit of a writer creates this work. */
  @Override
  public CompletableFuture<Optional<Instant>> run(TenantId tenant, Head head) {
    Stopwatch elapsed = ticker.startStopwatch();
    return Futures.iterate(
            head.historyAfter(),
            left -> left == 0 || elapsed.passed(SLICE),
            left -> backfill(tenant, left))
        .thenApply(left -> left == 0 ? Optional.empty() : Optional.of(clock.now()));
  }

  /** Deletes the chunks and retirements that list only trimmed events. */
  CompletableFuture<Void> trim(TenantId tenant) {
    return Futures.until(() -> trimPage(tenant, Histories.CHUNK_ENDS, Histories::deletionsOf))
        .thenCompose(
            unused ->
                Futures.until(
                    () -> trimPage(tenant, Retirements.BY_SEQUENCE, Retirements::deletionsOf)));
  }

  /** Returns whether nothing is left to delete. */
  private CompletableFuture<Boolean> trimPage(
      TenantId tenant, Keyspace ends, Function<List<StoreKey>, List<Write>> deletions) {
    // The floor is read for each page, since an erasure or a restore may replace the log meanwhile.
    return log.floor(tenant)
        .thenCompose(
            floor ->
                floor == 0
                    ? completedFuture(List.<StoreKey>of())
                    : repository.scan(
                        tenant,
                        Range.of(ends)
                            .high(Bound.including(StoreKey.numberPart(floor)))
                            .limit(chunksPerCommit)))
        .thenCompose(
            keys ->
                keys.isEmpty()
                    ? completedFuture(true)
                    : writer.submit(tenant, deleting(deletions.apply(keys))));
  }

  /** Its result is true if the tenant has gone. */
  private static Command<Boolean> deleting(List<Write> deletions) {
    return Command.alone(
        builder -> {
          boolean gone = builder.base().isEmpty();
          if (!gone) {
            builder.write(deletions);
          }
          return gone;
        });
  }

  /** Adds the stretch that ends at {@code through}, and returns where the histories then begin. */
  private CompletableFuture<Long> backfill(TenantId tenant, long through) {
    long after = Math.max(0, through - chunksPerCommit);
    // A stretch is held whole, and an event's data may be large.
    return log.keptBetween(
            tenant, after, through, page -> page.map(event -> Envelopes.withData(event, "")))
        .thenCompose(
            events -> {
              boolean reachedFloor = events.size() < through - after;
              return writer.submit(
                  tenant, adding(Histories.chunksOf(events), through, reachedFloor ? 0 : after));
            });
  }

  /** Does nothing if another node has added the stretch, or the log has been replaced. */
  private static Command<Long> adding(List<Write> chunks, long through, long after) {
    return Command.alone(
        builder -> {
          if (builder.base().historyAfter() != through) {
            return builder.base().historyAfter();
          }
          builder.write(chunks);
          builder.extendHistoriesTo(after);
          return after;
        });
  }
}
