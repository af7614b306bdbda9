package dev.tagyard.engine.internal.feed;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import com.github.benmanes.caffeine.cache.Cache;
import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.internal.async.SharedCalls;
import dev.tagyard.engine.internal.node.Node;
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
  private final Log log;
  private final Cache<Place, FeedEvent> recent;
  private final SharedCalls<Tail, Void> looks = new SharedCalls<>(Tail::readHead);

  // All guarded by this.
  private final IdentityHashMap<CompletableFuture<Void>, Long> waiting = new IdentityHashMap<>();
  private final Map<Long, CompletableFuture<List<FeedEvent>>> loading = new HashMap<>();
  private boolean broken;
  private long head;
  private @Nullable FeedEvent newest;

  /** An event's key among the recent ones. A log that is replaced gets a new tail, so new keys. */
  record Place(Tail tail, long sequence) {}

  Tail(Node node, TenantId tenant, Log log, Cache<Place, FeedEvent> recent) {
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

  /** Whether the log is no longer the one that it followed. */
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
  CompletableFuture<List<FeedEvent>> read(long after) {
    if (isBroken()) {
      return failedFuture(Log.replaced());
    }
    List<FeedEvent> block = new ArrayList<>();
    while (block.size() < BLOCK) {
      FeedEvent event = recent.getIfPresent(new Place(this, after + block.size() + 1));
      if (event == null) {
        break;
      }
      block.add(event);
    }
    return block.isEmpty() ? load(after) : completedFuture(block);
  }

  private synchronized CompletableFuture<List<FeedEvent>> load(long after) {
    CompletableFuture<List<FeedEvent>> load = loading.get(after);
    if (load == null) {
      FeedEvent overlap = newest != null && newest.sequence() == after ? newest : null;
      load =
          (overlap == null ? log.read(tenant, after, BLOCK) : readOnFrom(overlap))
              .whenCompleteAsync((block, failure) -> loaded(after, block), node.workers());
      loading.put(after, load);
    }
    return load;
  }

  /** Reads a known event again, which shows up a log that was rolled back and has grown since. */
  private CompletableFuture<List<FeedEvent>> readOnFrom(FeedEvent known) {
    return log.read(tenant, known.sequence() - 1, BLOCK)
        .exceptionally(trimmedOrUnreachable -> List.of(known))
        .thenCompose(
            block -> {
              if (!block.get(0).id().equals(known.id())) {
                markBroken();
                throw Log.replaced();
              }
              return block.size() > 1
                  ? completedFuture(block.subList(1, block.size()))
                  : log.read(tenant, known.sequence(), BLOCK);
            });
  }

  private synchronized void markBroken() {
    broken = true;
  }

  private synchronized void loaded(long after, @Nullable List<FeedEvent> block) {
    loading.remove(after);
    if (block == null) {
      return;
    }
    block.forEach(event -> recent.put(new Place(this, event.sequence()), event));
    FeedEvent last = block.get(block.size() - 1);
    if (newest == null || last.sequence() > newest.sequence()) {
      newest = last;
    }
  }

  private CompletableFuture<Void> readHead() {
    return node.repository()
        .head(tenant)
        .thenAcceptAsync(
            seen -> saw(Log.endOf(seen)).forEach(wait -> wait.complete(null)), node.workers());
  }

  /** Returns those who have waited enough. */
  private synchronized List<CompletableFuture<Void>> saw(long sequence) {
    broken |= sequence < head;
    head = Math.max(head, sequence);
    List<CompletableFuture<Void>> woken =
        waiting.entrySet().stream()
            .filter(wait -> broken || head > wait.getValue())
            .map(Map.Entry::getKey)
            .toList();
    woken.forEach(waiting::remove);
    return woken;
  }
}
