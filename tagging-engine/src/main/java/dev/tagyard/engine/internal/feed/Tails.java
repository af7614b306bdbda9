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
import dev.tagyard.engine.internal.support.Node;
import dev.tagyard.engine.internal.support.async.Failures;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.log.LogReader;
import dev.tagyard.engine.internal.support.memory.HeapShare;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** The tails of the tenants that are followed on this node. Any other tenant costs nothing. */
final class Tails {
  private static final int MAX_FOLLOWERS = 20_000;

  /** Followers that keep up take an event within moments, and the others read the store. */
  private static final Duration RECENT = Duration.ofSeconds(5);

  private static final int BYTES_PER_EVENT = 1_500;

  /** An event is held as data, as JSON and as values. */
  private static final int BYTES_PER_CHARACTER = 4;

  private final Node node;
  private final LogReader log;
  private final Cache<Tail.Place, FeedEvent> recent =
      Caffeine.newBuilder()
          .expireAfterWrite(RECENT)
          .maximumWeight(HeapShare.EVENT_CACHE.bytes())
          .<Tail.Place, FeedEvent>weigher(
              (place, event) ->
                  BYTES_PER_EVENT + BYTES_PER_CHARACTER * event.data().text().length())
          .executor(Runnable::run)
          .build();

  private final Map<TenantId, Tail> current = new ConcurrentHashMap<>();

  // Guarded by this.
  private final Map<Tail, Set<Follower>> followers = new HashMap<>();
  private int followerCount;
  private boolean listening;
  private boolean closed;

  Tails(Node node, LogReader log) {
    this.node = node;
    this.log = log;
  }

  /** Says that a tenant's log may have grown. */
  void wake(TenantId tenant) {
    Tail tail = current.get(tenant);
    if (tail != null) {
      tail.look();
    }
  }

  /** A follower of the log as it is now, from a position that is known to be in it. */
  CompletableFuture<Follower> follow(
      TenantId tenant, EventFilter sieve, Checkpoint position, int limit) {
    TailFollower follower =
        join(tenant, shared -> new TailFollower(shared, sieve, position, limit, this::leave));
    Tail tail = follower.tail();
    return tail.look()
        .thenCompose(
            seen -> {
              if (tail.isBroken()) {
                follower.close();
                return follow(tenant, sieve, position, limit);
              }
              return tail.head() < position.sequence()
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

  /** Closes every follower, and takes no more. */
  void close() {
    List<Follower> open;
    synchronized (this) {
      closed = true;
      open = followers.values().stream().flatMap(Set::stream).toList();
    }
    open.forEach(Follower::close);
  }

  private synchronized TailFollower join(TenantId tenant, Function<Tail, TailFollower> create) {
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
      node.events().onGrowth(this::wake);
    }
    Tail tail = current.get(tenant);
    if (tail == null || tail.isBroken()) {
      tail = new Tail(node, tenant, log, recent);
      current.put(tenant, tail);
      poll(tail);
    }
    TailFollower follower = create.apply(tail);
    followers.computeIfAbsent(tail, unused -> new HashSet<>()).add(follower);
    followerCount++;
    return follower;
  }

  private synchronized void leave(Tail tail, Follower follower) {
    Set<Follower> others = requireNonNull(followers.get(tail));
    others.remove(follower);
    followerCount--;
    if (others.isEmpty()) {
      followers.remove(tail);
      current.remove(tail.tenant(), tail);
    }
  }

  private synchronized boolean isFollowed(Tail tail) {
    return followers.containsKey(tail);
  }

  /** The net under the wake-ups. */
  private void poll(Tail tail) {
    Futures.until(
        () ->
            node.scheduler()
                .delay(node.pace().logPoll())
                .thenCompose(
                    unused ->
                        isFollowed(tail)
                            ? tail.look().handle((seen, failure) -> false)
                            : completedFuture(true)));
  }
}
