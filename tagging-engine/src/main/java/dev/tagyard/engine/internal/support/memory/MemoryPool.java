package dev.tagyard.engine.internal.support.memory;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.engine.internal.support.async.Scheduler;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/**
 * Bytes that many owners share. None may hold more than three times what is free, so one owner
 * alone can take three quarters, and there is always some left for a new owner.
 */
final class MemoryPool {
  private static final int HELD_PER_FREE = 3;
  private static final int MAX_WAITING = 20_000;

  private record Waiter(long bytes, CompletableFuture<Boolean> granted) {}

  private final long capacity;
  private final Executor executor;
  private final Scheduler scheduler;

  // All guarded by this.
  private final Map<Object, Long> held = new HashMap<>();
  private final Map<Object, Deque<Waiter>> waiting = new LinkedHashMap<>();
  private long used;
  private int waiters;

  /** Owners that had to wait continue on {@code executor}. */
  MemoryPool(long capacity, Executor executor, Scheduler scheduler) {
    this.scheduler = scheduler;
    this.capacity = capacity;
    this.executor = executor;
  }

  long capacity() {
    return capacity;
  }

  /** The most that one owner can hold. */
  long ownerLimit() {
    return capacity / (HELD_PER_FREE + 1) * HELD_PER_FREE;
  }

  synchronized long used() {
    return used;
  }

  /** Counts bytes that are in use, whether or not they fit. */
  synchronized void add(Object owner, long bytes) {
    held.merge(owner, bytes, Long::sum);
    used += bytes;
  }

  synchronized boolean tryTake(Object owner, long bytes) {
    boolean fits = fits(owner, bytes);
    if (fits) {
      add(owner, bytes);
    }
    return fits;
  }

  /** Takes the bytes when they are free, in the owner's order of requests; false on time-out. */
  synchronized CompletableFuture<Boolean> take(Object owner, long bytes, Duration timeout) {
    if (!waiting.containsKey(owner) && tryTake(owner, bytes)) {
      return completedFuture(true);
    }
    if (waiters == MAX_WAITING) {
      return completedFuture(false);
    }
    var waiter = new Waiter(bytes, new CompletableFuture<>());
    waiting.computeIfAbsent(owner, unused -> new ArrayDeque<>()).add(waiter);
    waiters++;
    return scheduler
        .timeout(waiter.granted(), timeout, false)
        .whenCompleteAsync((granted, failure) -> grantWaiting(), executor);
  }

  void release(Object owner, long bytes) {
    synchronized (this) {
      subtract(owner, bytes);
    }
    grantWaiting();
  }

  /** Completing a waiter only queues a task, so it is safe under the lock. */
  private synchronized void grantWaiting() {
    if (waiting.isEmpty()) {
      return;
    }
    List<Object> owners = new ArrayList<>(waiting.keySet());
    for (Object owner : owners) {
      Deque<Waiter> queue = waiting.getOrDefault(owner, new ArrayDeque<>());
      while (!queue.isEmpty() && tryGrant(owner, queue.getFirst())) {
        queue.removeFirst();
        waiters--;
      }
      if (queue.isEmpty()) {
        waiting.remove(owner);
      }
    }
  }

  /** Returns whether the waiter is finished: granted or timed out. */
  private boolean tryGrant(Object owner, Waiter waiter) {
    if (fits(owner, waiter.bytes()) && waiter.granted().complete(true)) {
      add(owner, waiter.bytes());
    }
    return waiter.granted().isDone();
  }

  private boolean fits(Object owner, long bytes) {
    return held.getOrDefault(owner, 0L) + bytes <= HELD_PER_FREE * (capacity - used - bytes);
  }

  private void subtract(Object owner, long bytes) {
    held.computeIfPresent(owner, (unused, own) -> own == bytes ? null : own - bytes);
    used -= bytes;
  }
}
