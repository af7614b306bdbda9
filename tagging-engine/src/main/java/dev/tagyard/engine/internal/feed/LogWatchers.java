package dev.tagyard.engine.internal.feed;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.event.Checkpoint;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.event.Follower;
import dev.tagyard.engine.internal.support.async.Failures;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.async.Scheduler;
import dev.tagyard.engine.internal.support.log.LogReader;
import dev.tagyard.engine.internal.support.memory.HeapShare;
import dev.tagyard.port.Store;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Function;

/** A watcher for each tenant that has followers on this node. Other tenants cost nothing. */
public final class LogWatchers {
  private static final int MAX_FOLLOWERS = 20_000;

  /** How long events are cached. Followers that are further behind read the store. */
  private static final Duration RECENT = Duration.ofSeconds(5);

  private static final int BYTES_PER_EVENT = 1_500;

  /** An event is held as data, as JSON and as values. */
  private static final int BYTES_PER_CHARACTER = 4;

  private final Store store;
  private final Scheduler scheduler;
  private final Executor workers;

  private final LogReader log;
  private final Cache<LogWatcher.EventKey, FeedEvent> recent =
      Caffeine.newBuilder()
          .expireAfterWrite(RECENT)
          .maximumWeight(HeapShare.EVENT_CACHE.bytes())
          .<LogWatcher.EventKey, FeedEvent>weigher(
              (key, event) -> BYTES_PER_EVENT + BYTES_PER_CHARACTER * event.data().text().length())
          .executor(Runnable::run)
          .build();

  private final Map<TenantId, LogWatcher> current = new ConcurrentHashMap<>();

  // Guarded by this.
  private final Map<LogWatcher, Set<Follower>> followers = new HashMap<>();
  private int followerCount;
  private boolean listening;
  private boolean closed;

  public LogWatchers(Store store, Scheduler scheduler, Executor workers, LogReader log) {
    this.store = store;
    this.scheduler = scheduler;
    this.workers = workers;

    this.log = log;
  }

  /** Says that a tenant's log may have grown. */
  public void wake(TenantId tenant) {
    LogWatcher watcher = current.get(tenant);
    if (watcher != null) {
      watcher.refresh();
    }
  }

  /** A follower of the log as it is now, from a position that is known to be in it. */
  CompletableFuture<Follower> follow(
      TenantId tenant, EventFilter filter, Checkpoint position, int limit) {
    FeedFollower follower =
        join(tenant, shared -> new FeedFollower(shared, filter, position, limit, this::leave));
    LogWatcher watcher = follower.watcher();
    return watcher
        .refresh()
        .thenCompose(
            seen -> {
              if (watcher.isLogReplaced()) {
                follower.close();
                return follow(tenant, filter, position, limit);
              }
              return watcher.head() < position.sequence()
                  ? failedFuture(LogReader.replaced())
                  : CompletableFuture.<Follower>completedFuture(follower);
            })
        .whenComplete(
            (following, failure) -> {
              if (failure != null) {
                follower.close();
              }
            });
  }

  /** Closes every follower, and refuses new ones. */
  void close() {
    List<Follower> open;
    synchronized (this) {
      closed = true;
      open = followers.values().stream().flatMap(Set::stream).toList();
    }
    open.forEach(Follower::close);
  }

  private synchronized FeedFollower join(
      TenantId tenant, Function<LogWatcher, FeedFollower> create) {
    if (closed) {
      throw Failures.unavailable("the engine is closed");
    }
    if (followerCount == MAX_FOLLOWERS) {
      throw Code.OVERLOADED.refusal(
          "this node has %d streams, subscriptions and long polls, the limit; close some, or try another node",
          MAX_FOLLOWERS);
    }
    if (!listening) {
      listening = true;
      store.events().onGrowth(this::wake);
    }
    LogWatcher watcher = current.get(tenant);
    if (watcher == null || watcher.isLogReplaced()) {
      watcher = new LogWatcher(store.repository(), workers, tenant, log, recent);
      current.put(tenant, watcher);
      poll(watcher);
    }
    FeedFollower follower = create.apply(watcher);
    followers.computeIfAbsent(watcher, unused -> new HashSet<>()).add(follower);
    followerCount++;
    return follower;
  }

  private synchronized void leave(LogWatcher watcher, Follower follower) {
    Set<Follower> others = requireNonNull(followers.get(watcher));
    others.remove(follower);
    followerCount--;
    if (others.isEmpty()) {
      followers.remove(watcher);
      current.remove(watcher.tenant(), watcher);
    }
  }

  private synchronized boolean isFollowed(LogWatcher watcher) {
    return followers.containsKey(watcher);
  }

  /** Polls in case the store's notifications are lost or never sent. */
  private void poll(LogWatcher watcher) {
    Futures.until(
        () ->
            scheduler
                .delay(store.pace().logPoll())
                .thenCompose(
                    unused ->
                        isFollowed(watcher)
                            ? watcher.refresh().handle((seen, failure) -> false)
                            : completedFuture(true)));
  }
}
