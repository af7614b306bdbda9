package dev.tagyard.engine.internal.feed.delivery;

import dev.tagyard.domain.Refusal;
import dev.tagyard.engine.internal.support.async.Failures;
import dev.tagyard.engine.internal.support.async.Futures;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** This node's delivery workers: at most one for each route, all independent. */
final class DeliveryPool {
  private static final System.Logger LOG = System.getLogger(DeliveryPool.class.getName());

  private final Function<DeliveryRoute, DeliveryWorker> newWorker;

  // All guarded by this.
  private final Map<DeliveryRoute, DeliveryWorker> running = new HashMap<>();
  private final DeliveryLimiter limiter = new DeliveryLimiter();
  private final Set<DeliveryRoute> runAgain = new HashSet<>();
  private final CompletableFuture<Void> allStopped = new CompletableFuture<>();
  private boolean closed;

  DeliveryPool(Function<DeliveryRoute, DeliveryWorker> newWorker) {
    this.newWorker = newWorker;
  }

  /** Starts a worker for the route if the limits allow. If not, the tenant's hint retries it. */
  void dispatch(DeliveryRoute route, String receiver) {
    admit(route, receiver)
        .ifPresent(
            worker ->
                Futures.started(worker::run)
                    .whenComplete((done, failure) -> finished(route, receiver, failure)));
  }

  /** Cancels all workers, and completes when they have saved their positions. */
  CompletableFuture<Void> close() {
    List<DeliveryWorker> active;
    synchronized (this) {
      closed = true;
      active = List.copyOf(running.values());
    }
    active.forEach(DeliveryWorker::cancel);
    return active.isEmpty() ? CompletableFuture.allOf() : allStopped;
  }

  private synchronized Optional<DeliveryWorker> admit(DeliveryRoute route, String receiver) {
    if (running.containsKey(route)) {
      runAgain.add(route);
      return Optional.empty();
    }
    if (closed || !limiter.tryAcquire(route.id(), receiver)) {
      return Optional.empty();
    }
    DeliveryWorker worker = newWorker.apply(route);
    running.put(route, worker);
    return Optional.of(worker);
  }

  private void finished(DeliveryRoute route, String receiver, @Nullable Throwable failure) {
    boolean again;
    synchronized (this) {
      running.remove(route);
      limiter.release(route.id(), receiver);
      again = runAgain.remove(route);
      if (closed && running.isEmpty()) {
        allStopped.complete(null);
      }
    }
    if (failure != null) {
      Throwable cause = Failures.translate(failure);
      LOG.log(
          cause instanceof Refusal ? System.Logger.Level.DEBUG : System.Logger.Level.ERROR,
          "delivery to " + route + " will be tried again",
          cause);
    } else if (again) {
      dispatch(route, receiver);
    }
  }
}
