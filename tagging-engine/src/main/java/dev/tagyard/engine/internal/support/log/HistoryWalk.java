package dev.tagyard.engine.internal.support.log;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toSet;

import dev.tagyard.domain.Order;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.memory.BulkReads;
import dev.tagyard.port.Bound;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Head;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.TagRepository;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/**
 * Reads one entity's events, newest first, down to the log's floor. The cost follows the events
 * returned, except in a part of the log that has no {@link Histories} yet, which is scanned.
 */
public final class HistoryWalk {
  private static final int MAX_EVENTS = 100;
  private static final int CHUNKS_PER_READ = 8;
  private static final int SCAN_BLOCK = 250;

  /** Where histories and events are read from. */
  public record Sources(TagRepository repository, BulkReads bulk, LogReader log) {}

  private final Sources sources;
  private final TenantId tenant;
  private final EntityRef entity;
  private final long historyAfter;

  /** The sequences that are known and have yet to be read. */
  private final NavigableSet<Long> listed = new TreeSet<>();

  /** Every sequence from here up has been listed. */
  private long listedFrom;

  private boolean mayStartWithinChunk;
  private long position;
  private long floor;

  /**
   * Starts below a sequence.
   *
   * @param head was read after the summary, so that a commit which moved sequences from the record
   *     to a chunk has finished
   */
  public HistoryWalk(
      Sources sources, TenantId tenant, EntitySummary summary, Head head, long floor, long before) {
    this.sources = sources;
    this.tenant = tenant;
    this.entity = summary.entity();
    this.historyAfter = head.historyAfter();
    this.floor = floor;
    this.position = Math.min(before, LogReader.endOf(head) + 1);
    List<Long> recent = Sequences.decode(summary.recentEvents());
    this.mayStartWithinChunk = recent.isEmpty() || position < recent.get(0);
    this.listedFrom = mayStartWithinChunk ? position : recent.get(0);
    list(recent);
  }

  /** Whether no event is left. */
  public boolean isDone() {
    return listed.isEmpty() && listedFrom <= floor + 1;
  }

  /** The sequence below which the events that are left lie. */
  public long position() {
    return listed.isEmpty() ? listedFrom : position;
  }

  /** Up to this many of the next events. There may be none, although some are left. */
  public CompletableFuture<List<Envelope>> next(int wanted) {
    if (!listed.isEmpty()) {
      return readListed(
          listed.descendingSet().stream().limit(Math.min(wanted, MAX_EVENTS)).sorted().toList());
    }
    return listedFrom > historyAfter + 1 ? listChunks().thenApply(unused -> List.of()) : scan();
  }

  private void list(List<Long> sequences) {
    sequences.stream()
        .filter(sequence -> sequence < position && sequence > Math.max(floor, historyAfter))
        .forEach(listed::add);
  }

  private CompletableFuture<Void> listChunks() {
    Range all = Range.of(Histories.CHUNKS, entity.type().value(), entity.id());
    String from = StoreKey.numberPart(listedFrom);
    var older =
        sources
            .repository()
            .scan(tenant, all.high(Bound.excluding(from)).order(Order.DESC).limit(CHUNKS_PER_READ));
    var around =
        mayStartWithinChunk
            ? sources.repository().scan(tenant, all.low(Bound.including(from)).limit(1))
            : completedFuture(List.<StoreKey>of());
    mayStartWithinChunk = false;
    return older.thenCompose(keys -> around.thenCompose(more -> listChunks(keys, more)));
  }

  private CompletableFuture<Void> listChunks(List<StoreKey> older, List<StoreKey> around) {
    Set<StoreKey> keys = Stream.concat(older.stream(), around.stream()).collect(toSet());
    return (keys.isEmpty()
            ? completedFuture(Map.<StoreKey, String>of())
            : sources.repository().get(tenant, Histories.CHUNKS, keys))
        .thenAccept(
            chunks -> {
              chunks.values().forEach(chunk -> list(Sequences.decode(chunk)));
              long lowest =
                  older.size() < CHUNKS_PER_READ
                      ? 0
                      : Histories.lastOf(older.get(CHUNKS_PER_READ - 1));
              listedFrom =
                  Math.max(
                      historyAfter + 1,
                      listed.isEmpty() ? lowest : Math.min(lowest, listed.first()));
            });
  }

  private CompletableFuture<List<Envelope>> readListed(List<Long> rising) {
    List<Envelope> events = new ArrayList<>();
    return Futures.iterate(rising, List::isEmpty, rest -> readSome(rest, events))
        .thenApply(
            unused -> {
              position = rising.get(0);
              listed.removeIf(sequence -> sequence >= position || sequence <= floor);
              return newestFirst(events);
            });
  }

  /** Returns the sequences that are left. An event may be missing only if it has been trimmed. */
  private CompletableFuture<List<Long>> readSome(List<Long> rising, List<Envelope> events) {
    return sources
        .bulk()
        .eventsAt(tenant, rising)
        .thenCompose(
            found -> {
              events.addAll(found);
              return !found.isEmpty()
                  ? completedFuture(rising.subList(found.size(), rising.size()))
                  : sources
                      .log()
                      .floor(tenant)
                      .thenApply(
                          raised -> {
                            if (raised < rising.get(0)) {
                              throw LogReader.replaced();
                            }
                            floor = raised;
                            return rising.stream().filter(sequence -> sequence > raised).toList();
                          });
            });
  }

  private CompletableFuture<List<Envelope>> scan() {
    long through = listedFrom - 1;
    long after = Math.max(floor, through - SCAN_BLOCK);
    return sources
        .log()
        .keptBetween(tenant, after, through, page -> page.filter(this::isAboutEntity))
        .thenApply(
            events -> {
              listedFrom = after + 1;
              return newestFirst(events);
            });
  }

  private List<Envelope> newestFirst(List<Envelope> events) {
    return events.stream()
        .filter(this::isAboutEntity)
        .sorted(Comparator.comparingLong(Envelope::sequence).reversed())
        .toList();
  }

  /** A listed event is about another entity only once it has been redacted. */
  private boolean isAboutEntity(Envelope event) {
    return event.subject().equals(entity.toString());
  }
}
