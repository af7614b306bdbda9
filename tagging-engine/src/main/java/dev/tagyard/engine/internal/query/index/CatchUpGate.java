package dev.tagyard.engine.internal.query.index;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.engine.internal.support.async.Workers;
import dev.tagyard.port.Head;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Holds a question until the index has caught up with the head that the question read. Questions
 * that wait together share one read of the log, which starts after all of them arrived.
 */
final class CatchUpGate {
  private static final int MAX_WAITING = 10_000;

  private record Waiter(Head head, CompletableFuture<Boolean> reached) {}

  private final Predicate<Head> isAt;
  private final Function<Head, CompletableFuture<Boolean>> catchUp;
  private final Workers workers;

  private List<Waiter> waiting = new ArrayList<>();
  private boolean busy = true;
  private boolean closed;

  /**
   * Holds every question until it is {@linkplain #open opened}.
   *
   * @param catchUp never fails, and completes with whether the index reached the head
   */
  CatchUpGate(
      Predicate<Head> isAt, Function<Head, CompletableFuture<Boolean>> catchUp, Workers workers) {
    this.isAt = isAt;
    this.catchUp = catchUp;
    this.workers = workers;
  }

  /** Completes with true once the index has reached the head, or with false if it will not. */
  CompletableFuture<Boolean> awaitHead(Head head) {
    var waiter = new Waiter(head, new CompletableFuture<>());
    synchronized (this) {
      if (waiting.size() == MAX_WAITING) {
        waiting.removeIf(each -> each.reached().isDone());
      }
      if (closed || waiting.size() == MAX_WAITING) {
        return completedFuture(false);
      }
      if (!busy && isAt.test(head)) {
        return completedFuture(true);
      }
      waiting.add(waiter);
      if (busy) {
        return waiter.reached();
      }
      busy = true;
    }
    workers.runOnWorker(this::serve);
    return waiter.reached();
  }

  void open() {
    workers.execute(this::serve);
  }

  void close() {
    List<Waiter> left;
    synchronized (this) {
      closed = true;
      left = waiting;
      waiting = new ArrayList<>();
    }
    release(left, false);
  }

  private void serve() {
    List<Waiter> round;
    synchronized (this) {
      round = waiting;
      waiting = new ArrayList<>();
      busy = !round.isEmpty();
    }
    if (!round.isEmpty()) {
      catchUp
          .apply(targetOf(round))
          .thenAccept(
              reached -> {
                if (!markIdle()) {
                  workers.execute(this::serve);
                }
                release(round, reached);
              });
    }
  }

  /** Marks the gate idle if no question waits, and returns whether it did. */
  private synchronized boolean markIdle() {
    busy = !waiting.isEmpty();
    return !busy;
  }

  /**
   * The latest head that the index is not at. An earlier head counts too: it may be of a new log.
   */
  private Head targetOf(List<Waiter> round) {
    return round.stream()
        .map(Waiter::head)
        .filter(isAt.negate())
        .max(Comparator.comparingLong(Head::sequence))
        .orElse(round.get(0).head());
  }

  /** Completes the first waiter on this thread, and the others in parallel on the workers. */
  private void release(List<Waiter> waiters, boolean reached) {
    waiters.stream()
        .skip(1)
        .forEach(waiter -> waiter.reached().completeAsync(() -> reached, workers));
    waiters.stream().limit(1).forEach(waiter -> waiter.reached().complete(reached));
  }
}
