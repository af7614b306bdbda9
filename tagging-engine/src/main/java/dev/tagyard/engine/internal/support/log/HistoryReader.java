package dev.tagyard.engine.internal.support.log;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.engine.event.Checkpoint;
import dev.tagyard.engine.internal.support.Envelopes;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.memory.BulkReads;
import dev.tagyard.port.Bound;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Head;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.TagRepository;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/**
 * Reads the log by entity, from the {@link Histories}. The cost follows the events returned, and
 * not the length of the log.
 */
public final class HistoryReader {
  /** The most events, or entities' chunks, that one round asks the store for. */
  private static final int MAX_READS = 100;

  /** What each of many entities gets, so that a busy one among them does not take many calls. */
  private static final int MIN_CHUNKS = 8;

  private final TagRepository repository;
  private final BulkReads bulk;
  private final LogReader log;

  /** Every event of some entities from a position up to {@code end}. There may be none. */
  public record Stretch(List<Envelope> events, Checkpoint end) {}

  /** The first sequences after a position, and how far they are known to have none missing. */
  private static final class Listed {
    private final NavigableSet<Long> first = new TreeSet<>();
    private final long after;
    private final int limit;
    private long end;

    Listed(long after, long head, int limit) {
      this.after = after;
      this.end = head;
      this.limit = limit;
    }

    void add(String sequences) {
      Sequences.decode(sequences).stream().filter(sequence -> sequence > after).forEach(first::add);
      while (first.size() > limit) {
        first.pollLast();
      }
      if (first.size() == limit) {
        endAt(first.last());
      }
    }

    void endAt(long sequence) {
      end = Math.min(end, sequence);
    }

    List<Long> sequences() {
      return List.copyOf(first.headSet(end, true));
    }
  }

  public HistoryReader(TagRepository repository, BulkReads bulk, LogReader log) {
    this.repository = repository;
    this.bulk = bulk;
    this.log = log;
  }

  /**
   * At most {@code limit} of the entities' next events, with the gap check of {@link LogReader}.
   *
   * @param after below {@code head}, and not below {@link Head#historyAfter}
   */
  public CompletableFuture<Stretch> read(
      TenantId tenant, Set<EntityRef> entities, Checkpoint after, long head, int limit) {
    var listed = new Listed(after.sequence(), head, Math.min(limit, MAX_READS));
    return list(tenant, entities, listed)
        .thenCompose(
            unused ->
                bulk.eventsAt(tenant, listed.sequences())
                    .thenCompose(events -> checked(tenant, after, listed, events)));
  }

  /**
   * A commit may be moving sequences from a record to a chunk. So the records are read first, and
   * then the head, which lets that commit finish on a store that shows it in parts.
   */
  private CompletableFuture<Void> list(TenantId tenant, Set<EntityRef> entities, Listed listed) {
    int each = Math.min(listed.limit, Math.max(MIN_CHUNKS, listed.limit / entities.size()));
    Iterator<Range> ranges =
        entities.stream().map(entity -> chunksAfter(entity, listed.after).limit(each)).iterator();
    return bulk.entities(tenant)
        .read(
            entities,
            (asked, summaries, bytes) -> {
              summaries.values().forEach(summary -> listed.add(summary.recentEvents()));
              return true;
            })
        .thenCompose(unused -> repository.head(tenant))
        .thenCompose(
            unused ->
                Futures.until(
                    () ->
                        addChunks(tenant, ranges, each, listed)
                            .thenApply(done -> !ranges.hasNext())));
  }

  /** Adds the chunks in the next few ranges, each of which has this limit. */
  private CompletableFuture<Void> addChunks(
      TenantId tenant, Iterator<Range> ranges, int limit, Listed listed) {
    List<CompletableFuture<List<StoreKey>>> scans = new ArrayList<>();
    while (ranges.hasNext() && scans.size() < MAX_READS) {
      scans.add(repository.scan(tenant, ranges.next()));
    }
    return Futures.all(scans)
        .thenCompose(
            pages -> {
              pages.stream()
                  .filter(page -> page.size() == limit)
                  .forEach(full -> listed.endAt(Histories.lastOf(full.get(limit - 1))));
              Set<StoreKey> keys = pages.stream().flatMap(List::stream).collect(Collectors.toSet());
              return keys.isEmpty()
                  ? CompletableFuture.allOf()
                  : repository
                      .get(tenant, Histories.CHUNKS, keys)
                      .thenAccept(chunks -> chunks.values().forEach(listed::add));
            });
  }

  private static Range chunksAfter(EntityRef entity, long after) {
    return Range.of(Histories.CHUNKS, entity.type().value(), entity.id())
        .low(Bound.excluding(StoreKey.numberPart(after)));
  }

  /** The gap check comes last, so that it also catches a trim of the chunks or the events. */
  private CompletableFuture<Stretch> checked(
      TenantId tenant, Checkpoint after, Listed listed, List<Envelope> events) {
    Envelope last = events.isEmpty() ? null : events.get(events.size() - 1);
    boolean isShort = events.size() < listed.sequences().size();
    if (last == null && isShort) {
      return log.verify(tenant, after).thenCompose(unused -> failedFuture(LogReader.replaced()));
    }
    CompletableFuture<Checkpoint> end =
        last != null && (isShort || last.sequence() == listed.end)
            ? completedFuture(Envelopes.checkpoint(last))
            : log.checkpointAt(tenant, listed.end);
    return end.thenCompose(
        reached -> log.verify(tenant, after).thenApply(unused -> new Stretch(events, reached)));
  }
}
