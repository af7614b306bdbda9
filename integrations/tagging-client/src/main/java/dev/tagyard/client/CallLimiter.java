package dev.tagyard.client;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;

/**
 * Limits the requests in flight, since HTTP/1.1 takes a connection for each. The others wait in
 * order, for a limited time.
 */
final class CallLimiter {
  private final int maxInFlight;
  private final int maxWaiting;
  private final Duration maxWait;

  // Guarded by this.
  private final Queue<CompletableFuture<Void>> waiting = new ArrayDeque<>();
  private int inFlight;

  CallLimiter(int maxInFlight, int maxWaiting, Duration maxWait) {
    this.maxInFlight = maxInFlight;
    this.maxWaiting = maxWaiting;
    this.maxWait = maxWait;
  }

  /**
   * Completes when the caller may send, and must then {@link #release}. Fails if too many are
   * waiting, or the wait is too long.
   */
  synchronized CompletableFuture<Void> acquire() {
    // The oldest time out first.
    while (!waiting.isEmpty() && waiting.element().isDone()) {
      waiting.remove();
    }
    var permit = new CompletableFuture<Void>();
    if (inFlight < maxInFlight) {
      inFlight++;
      permit.complete(null);
    } else if (waiting.size() < maxWaiting) {
      waiting.add(permit.orTimeout(maxWait.toMillis(), TimeUnit.MILLISECONDS));
    } else {
      permit.completeExceptionally(new RejectedExecutionException("too many calls are waiting"));
    }
    return permit;
  }

  /** Passes the permit to the call that has waited longest. */
  synchronized void release() {
    while (!waiting.isEmpty()) {
      if (waiting.remove().complete(null)) {
        return;
      }
    }
    inFlight--;
  }
}
