package dev.tagyard.engine.internal.support.log;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.event.Checkpoint;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.event.Position;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.support.DocumentStore;
import dev.tagyard.engine.internal.support.Envelopes;
import dev.tagyard.engine.internal.support.async.Failures;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.memory.BulkReads;
import dev.tagyard.engine.internal.support.memory.Footprint;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.EventPublisher;
import dev.tagyard.port.Head;
import dev.tagyard.port.LogPage;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The one reader of the stored logs, for the feed, webhooks, the index and backups. It holds the
 * gap check: a read fails with {@code cursor-expired} if the next events have been trimmed, or if
 * its checkpoint is from a log that has since been replaced.
 */
public final class LogReader {
  private static final int SMALL_PART_BYTES = 64 * 1024;
  private static final int SCAN_BLOCK = 1_000;

  private final EventPublisher events;
  private final BulkReads bulk;
  private final DocumentStore documents;
  private final LogFloor floors;

  public LogReader(EventPublisher events, BulkReads bulk, DocumentStore documents) {
    this.events = events;
    this.bulk = bulk;
    this.documents = documents;
    this.floors = new LogFloor(events, documents);
  }

  /** The last sequence that readers may see: 0 while the tenant is being erased or restored. */
  public static long endOf(Head head) {
    return head.phase() == Head.Phase.OPEN ? head.sequence() : 0;
  }

  /** Whether a read failed the gap check. */
  public static boolean isExpiry(Throwable failure) {
    return Failures.translate(failure) instanceof Refusal refusal
        && refusal.code() == Code.CURSOR_EXPIRED;
  }

  /** The log's floor, and the first event that it keeps after a sequence, with no gap check. */
  public CompletableFuture<LogPage> peek(TenantId tenant, long after) {
    return events.read(tenant, after, 1);
  }

  /** The last sequence that has been trimmed, or 0. */
  public CompletableFuture<Long> floor(TenantId tenant) {
    return peek(tenant, 0).thenApply(LogPage::floor);
  }

  /** The checkpoint, with its mark, that a position stands for in a log that ends at the head. */
  public CompletableFuture<Checkpoint> locate(TenantId tenant, Position position, long head) {
    if (position instanceof Position.After after && after.sequence() > head) {
      return failedFuture(
          Code.CURSOR_EXPIRED.refusal(
              "sequence %d is past the head, %d, so the tenant was restored or erased; read its taggings afresh, and go on from the head",
              after.sequence(), head));
    }
    if (head == 0) {
      return completedFuture(Checkpoint.START);
    }
    if (position instanceof Position.After after) {
      return verify(tenant, after.checkpoint());
    }
    return position == Position.HEAD
        ? checkpointAt(tenant, head)
        : floor(tenant).thenCompose(floor -> floors.checkpoint(tenant, Math.min(floor, head)));
  }

  /** The checkpoint of an event that is kept, or of the last that was trimmed. */
  public CompletableFuture<Checkpoint> checkpointAt(TenantId tenant, long sequence) {
    return peek(tenant, Math.max(0, sequence - 1))
        .thenCompose(page -> checkpointIn(tenant, page, sequence));
  }

  /** Checks that a checkpoint is this log's, and returns it with its mark. */
  public CompletableFuture<Checkpoint> verify(TenantId tenant, Checkpoint given) {
    return checkpointAt(tenant, given.sequence()).thenApply(own -> requireSame(given, own));
  }

  /** At least one of the events after a checkpoint that is known to be below the head. */
  public CompletableFuture<List<FeedEvent>> read(TenantId tenant, Checkpoint after, int limit) {
    return envelopes(tenant, after, limit)
        .thenApply(
            block -> block.stream().map(event -> Envelopes.feedEvent(tenant, event)).toList());
  }

  /** As {@link #read}. It begins one event early, so that one call fetches the mark as well. */
  public CompletableFuture<List<Envelope>> envelopes(TenantId tenant, Checkpoint after, int limit) {
    long sequence = after.sequence();
    return bulk.events(tenant, Math.max(0, sequence - 1), sequence == 0 ? limit : limit + 1)
        .thenCompose(
            page ->
                checkpointIn(tenant, page, sequence)
                    .thenCompose(
                        own -> {
                          requireSame(after, own);
                          List<Envelope> block =
                              page.events().stream()
                                  .filter(event -> event.sequence() > sequence)
                                  .limit(limit)
                                  .toList();
                          return block.isEmpty()
                              ? readThenVerify(tenant, own, limit)
                              : completedFuture(block);
                        }));
  }

  /** Some of the events that are still kept after a sequence, with no gap check. */
  public CompletableFuture<List<Envelope>> kept(TenantId tenant, long after, int limit) {
    return bulk.events(tenant, after, limit).thenApply(LogPage::events);
  }

  /**
   * The kept events in a range of sequences, with no gap check.
   *
   * @param select picks what to hold of each page that is read
   */
  public CompletableFuture<List<Envelope>> keptBetween(
      TenantId tenant, long after, long through, UnaryOperator<Stream<Envelope>> select) {
    List<Envelope> found = new ArrayList<>();
    return Futures.iterate(
            after,
            position -> position >= through,
            position ->
                kept(tenant, position, (int) Math.min(SCAN_BLOCK, through - position))
                    .thenApply(
                        page -> {
                          select
                              .apply(page.stream().filter(event -> event.sequence() <= through))
                              .forEach(found::add);
                          return page.isEmpty() ? through : page.get(page.size() - 1).sequence();
                        }))
        .thenApply(unused -> found);
  }

  /** As {@link TimeSearch#lastBefore}. */
  public CompletableFuture<Long> lastBefore(TenantId tenant, Instant time, long after, long head) {
    return setbacks(tenant)
        .thenCompose(
            setbacks -> new TimeSearch(events, tenant, setbacks, time).lastBefore(after, head));
  }

  /** When the oldest event that is kept was recorded. */
  public CompletableFuture<Optional<Instant>> oldestTime(TenantId tenant) {
    return peek(tenant, 0)
        .thenCombine(
            setbacks(tenant),
            (page, setbacks) -> page.events().stream().findFirst().map(setbacks::timeOf));
  }

  /** The memory that an event takes while it is served. */
  public static long bytesOf(FeedEvent event) {
    return Footprint.ofServedEvent(event.data().text());
  }

  /**
   * A prefix of the block: at least one event, and small enough for many readers to hold at once.
   */
  public static List<FeedEvent> smallPartOf(List<FeedEvent> block) {
    int count = 0;
    for (long bytes = 0; count < block.size() && bytes < SMALL_PART_BYTES; count++) {
      bytes += bytesOf(block.get(count));
    }
    return List.copyOf(block.subList(0, count));
  }

  public static Refusal replaced() {
    return Code.CURSOR_EXPIRED.refusal(
        "the position is from another log, so the tenant was erased or restored, or its store lost data; read its taggings afresh, and go on from the head");
  }

  /** A store may return fewer events than it has, so the first read may hold only the known one. */
  private CompletableFuture<List<Envelope>> readThenVerify(
      TenantId tenant, Checkpoint after, int limit) {
    return bulk.events(tenant, after.sequence(), limit)
        .thenCompose(page -> verify(tenant, after).thenApply(own -> requireAny(page.events())));
  }

  private CompletableFuture<ClockSetbacks> setbacks(TenantId tenant) {
    return documents
        .read(DocumentKind.CLOCK, tenant, ClockSetbacks.ID)
        .thenApply(ClockSetbacks::of);
  }

  private CompletableFuture<Checkpoint> checkpointIn(TenantId tenant, LogPage page, long sequence) {
    if (sequence < page.floor()) {
      throw Code.CURSOR_EXPIRED.refusal(
          "events %d to %d are no longer kept; read the taggings afresh, or go on after %d without those events",
          sequence + 1, page.floor(), page.floor());
    }
    return sequence == page.floor()
        ? floors.checkpoint(tenant, sequence)
        : completedFuture(Envelopes.checkpoint(requireAny(page.events()).get(0)));
  }

  private static Checkpoint requireSame(Checkpoint given, Checkpoint own) {
    if (given.mark() != null && given.sequence() > 0 && !given.equals(own)) {
      throw replaced();
    }
    return own;
  }

  /** The head says that there are events here, so a log without them has been replaced. */
  private static List<Envelope> requireAny(List<Envelope> block) {
    if (block.isEmpty()) {
      throw replaced();
    }
    return block;
  }
}
