package dev.tagyard.engine.internal.feed;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import com.github.benmanes.caffeine.cache.Cache;
import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.event.Checkpoint;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.internal.support.Node;
import dev.tagyard.engine.internal.support.async.SharedCalls;
import dev.tagyard.engine.internal.support.log.LogReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The growing end of one tenant's log, shared by all who follow it on this node: they wait on one
 * look at the head, and those at one position share one read.
 */
final class Tail {
  private static final int BLOCK = 128;

  private final Node node;
  private final TenantId tenant;
  private final LogReader log;
  private final Cache<Place, FeedEvent> recent;
  private final SharedCalls<Tail, Void> looks = new SharedCalls<>(Tail::readHead);

  // All guarded by this.
  private final IdentityHashMap<CompletableFuture<Void>, Long> waiting = new IdentityHashMap<>();
  private final Map<Checkpoint, CompletableFuture<List<FeedEvent>>> loading = new HashMap<>();
  private boolean broken;
  private long head;
  private @Nullable CompletableFuture<Checkpoint> headCheckpoint;

  /** An event's key among the recent ones: the checkpoint before it, so a hit needs no check. */
  record Place(Tail tail, Checkpoint after) {}

  Tail(Node node, TenantId tenant, LogReader log, Cache<Place, FeedEvent> recent) {
    this.node = node;
    this.tenant = tenant;
    this.log = log;
    this.recent = recent;
  }

  TenantId tenant() {
    return tenant;
  }

  synchronized long head() {
    return head;
  }

  /** The head's checkpoint, for a reader that has got this far. Those behind share one read. */
  synchronized CompletableFuture<Checkpoint> headFrom(Checkpoint reached) {
    if (reached.sequence() >= head) {
      return completedFuture(reached);
    }
    if (headCheckpoint == null || headCheckpoint.isCompletedExceptionally()) {
      headCheckpoint = log.checkpointAt(tenant, head);
    }
    return headCheckpoint;
  }

  /** Whether its head has fallen, so that the log is no longer the one that it followed. */
  synchronized boolean isBroken() {
    return broken;
  }

  /** Completes after a look at the head that begins no earlier than this call. */
  CompletableFuture<Void> look() {
    return looks.get(this);
  }

  /** Completes once the head is past {@code position}, or the tail breaks. */
  synchronized CompletableFuture<Void> beyond(long position) {
    return broken || head > position ? CompletableFuture.allOf() : seenBeyond(position);
  }

  /** As {@link #beyond}, but no sooner than the next time that the store answers. */
  synchronized CompletableFuture<Void> seenBeyond(long position) {
    var wait = new CompletableFuture<Void>();
    waiting.put(wait, position);
    return wait;
  }

  synchronized void forget(CompletableFuture<Void> wait) {
    waiting.remove(wait);
  }

  /** At least one of the events after a position below the head. */
  CompletableFuture<List<FeedEvent>> read(Checkpoint after) {
    if (isBroken()) {
      return failedFuture(LogReader.replaced());
    }
    List<FeedEvent> block = new ArrayList<>();
    FeedEvent event = recent.getIfPresent(new Place(this, after));
    while (event != null && block.size() < BLOCK) {
      block.add(event);
      event = recent.getIfPresent(new Place(this, event.checkpoint()));
    }
    return block.isEmpty() ? load(after) : completedFuture(block);
  }

  private synchronized CompletableFuture<List<FeedEvent>> load(Checkpoint after) {
    return loading.computeIfAbsent(
        after,
        unused ->
            log.read(tenant, after, BLOCK)
                .whenCompleteAsync((block, failure) -> loaded(after, block), node.workers()));
  }

  private synchronized void loaded(Checkpoint after, @Nullable List<FeedEvent> block) {
    loading.remove(after);
    if (block == null) {
      return;
    }
    Checkpoint before = after;
    for (FeedEvent event : block) {
      recent.put(new Place(this, before), event);
      before = event.checkpoint();
    }
  }

  private CompletableFuture<Void> readHead() {
    return node.repository()
        .head(tenant)
        .thenAcceptAsync(
            seen -> saw(LogReader.endOf(seen)).forEach(wait -> wait.complete(null)),
            node.workers());
  }

  /** Returns those who have waited enough. */
  private synchronized List<CompletableFuture<Void>> saw(long sequence) {
    broken |= sequence < head;
    if (sequence > head) {
      head = sequence;
      headCheckpoint = null;
    }
    List<CompletableFuture<Void>> woken =
        waiting.entrySet().stream()
            .filter(wait -> broken || head > wait.getValue())
            .map(Map.Entry::getKey)
            .toList();
    woken.forEach(waiting::remove);
    return woken;
  }
}
