package dev.tagyard.engine.internal.feed;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import com.github.benmanes.caffeine.cache.Cache;
import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.event.Checkpoint;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.internal.support.async.SharedCalls;
import dev.tagyard.engine.internal.support.log.LogReader;
import dev.tagyard.port.Head;
import dev.tagyard.port.TagRepository;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Watches one tenant's log for all of its followers on this node. They share each read of the head,
 * and followers at the same position share each read of events.
 */
final class LogWatcher {
  private static final int BLOCK = 128;

  private final TagRepository repository;
  private final Executor workers;

  private final TenantId tenant;
  private final LogReader log;
  private final Cache<EventKey, FeedEvent> recent;
  private final SharedCalls<LogWatcher, Void> refreshes = new SharedCalls<>(LogWatcher::readHead);

  // All guarded by this.
  private final IdentityHashMap<CompletableFuture<Void>, Long> waiting = new IdentityHashMap<>();
  private final Map<EventKey, CompletableFuture<List<FeedEvent>>> loading = new HashMap<>();
  private boolean logReplaced;
  private long head;
  private String settingsVersion = "";
  private @Nullable CompletableFuture<Checkpoint> headCheckpoint;

  /**
   * The cache key of a recent event.
   *
   * @param settingsVersion changes when an erasure ends, so that no event is served as it was
   *     before
   * @param after the checkpoint before the event, so that a hit needs no gap check
   */
  record EventKey(LogWatcher watcher, String settingsVersion, Checkpoint after) {
    EventKey following(FeedEvent event) {
      return new EventKey(watcher, settingsVersion, event.checkpoint());
    }
  }

  LogWatcher(
      TagRepository repository,
      Executor workers,
      TenantId tenant,
      LogReader log,
      Cache<EventKey, FeedEvent> recent) {
    this.repository = repository;
    this.workers = workers;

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

  /**
   * The head's checkpoint, for a reader at {@code reached}. Readers that are behind share a read.
   */
  synchronized CompletableFuture<Checkpoint> headFrom(Checkpoint reached) {
    if (reached.sequence() >= head) {
      return completedFuture(reached);
    }
    if (headCheckpoint == null || headCheckpoint.isCompletedExceptionally()) {
      headCheckpoint = log.checkpointAt(tenant, head);
    }
    return headCheckpoint;
  }

  /** Whether the head has gone backwards, which means that the log was replaced. */
  synchronized boolean isLogReplaced() {
    return logReplaced;
  }

  /** Completes after a read of the head that begins no earlier than this call. */
  CompletableFuture<Void> refresh() {
    return refreshes.get(this);
  }

  /** Completes once the head is past {@code position}, or the log is replaced. */
  synchronized CompletableFuture<Void> whenPast(long position) {
    return logReplaced || head > position ? CompletableFuture.allOf() : whenNextSeenPast(position);
  }

  /** As {@link #whenPast}, but no sooner than the next successful read of the head. */
  synchronized CompletableFuture<Void> whenNextSeenPast(long position) {
    var wait = new CompletableFuture<Void>();
    waiting.put(wait, position);
    return wait;
  }

  synchronized void forget(CompletableFuture<Void> wait) {
    waiting.remove(wait);
  }

  /** At least one of the events after a position below the head. */
  CompletableFuture<List<FeedEvent>> read(Checkpoint after) {
    if (isLogReplaced()) {
      return failedFuture(LogReader.replaced());
    }
    List<FeedEvent> block = new ArrayList<>();
    EventKey key = keyAfter(after);
    FeedEvent event = recent.getIfPresent(key);
    while (event != null && block.size() < BLOCK) {
      block.add(event);
      event = recent.getIfPresent(key.following(event));
    }
    return block.isEmpty() ? load(key) : completedFuture(block);
  }

  private synchronized EventKey keyAfter(Checkpoint after) {
    return new EventKey(this, settingsVersion, after);
  }

  private synchronized CompletableFuture<List<FeedEvent>> load(EventKey first) {
    return loading.computeIfAbsent(
        first,
        unused ->
            log.read(tenant, first.after(), BLOCK)
                .whenCompleteAsync((block, failure) -> loaded(first, block), workers));
  }

  private synchronized void loaded(EventKey first, @Nullable List<FeedEvent> block) {
    loading.remove(first);
    if (block == null) {
      return;
    }
    EventKey key = first;
    for (FeedEvent event : block) {
      recent.put(key, event);
      key = key.following(event);
    }
  }

  private CompletableFuture<Void> readHead() {
    return repository
        .head(tenant)
        .thenAcceptAsync(seen -> advanceHead(seen).forEach(wait -> wait.complete(null)), workers);
  }

  /** Returns the waits that are now over. */
  private synchronized List<CompletableFuture<Void>> advanceHead(Head seen) {
    long sequence = LogReader.endOf(seen);
    settingsVersion = seen.settingsVersion();
    logReplaced |= sequence < head;
    if (sequence > head) {
      head = sequence;
      headCheckpoint = null;
    }
    List<CompletableFuture<Void>> woken =
        waiting.entrySet().stream()
            .filter(wait -> logReplaced || head > wait.getValue())
            .map(Map.Entry::getKey)
            .toList();
    woken.forEach(waiting::remove);
    return woken;
  }
}
