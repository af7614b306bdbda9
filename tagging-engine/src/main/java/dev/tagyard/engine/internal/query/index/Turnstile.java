package dev.tagyard.engine.internal.query.index;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.engine.internal.support.async.Failures;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.port.Head;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/**
 * Lets a question at a replica only once that has reached the head that the question saw. Questions
 * that wait together share one read of the log, which begins after all of them did.
 */
final class Turnstile {
  private static final int MAX_WAITING = 10_000;

  private record Waiter(Head head, CompletableFuture<Boolean> reached) {}

  private final Replica replica;
  private final Executor executor;
  private final Consumer<Throwable> onBroken;
  private List<Waiter> waiting = new ArrayList<>();
  private boolean busy = true;
  private boolean closed;

  /** It lets nothing through until it is {@linkplain #open opened}. */
  Turnstile(Replica replica, Executor executor, Consumer<Throwable> onBroken) {
    this.replica = replica;
    this.executor = executor;
    this.onBroken = onBroken;
  }

  /** Completes with true once the replica has reached the head, and false if it will not. */
  CompletableFuture<Boolean> reach(Head head) {
    var waiter = new Waiter(head, new CompletableFuture<>());
    synchronized (this) {
      if (waiting.size() == MAX_WAITING) {
        waiting.removeIf(each -> each.reached().isDone());
      }
      if (closed || waiting.size() == MAX_WAITING) {
        return completedFuture(false);
      }
      if (!busy && replica.isAt(head)) {
        return completedFuture(true);
      }
      waiting.add(waiter);
      if (busy) {
        return waiter.reached();
      }
      busy = true;
    }
    executor.execute(this::serve);
    return waiter.reached();
  }

  void open() {
    executor.execute(this::serve);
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
      Futures.started(() -> replica.catchUp(targetOf(round)))
          .whenComplete(
              (done, failure) -> {
                if (failure != null && !isPassing(failure)) {
                  onBroken.accept(failure);
                }
                if (!retire()) {
                  executor.execute(this::serve);
                }
                release(round, failure == null);
              });
    }
  }

  /** Returns true, and is no longer busy, if no question waits. */
  private synchronized boolean retire() {
    busy = !waiting.isEmpty();
    return !busy;
  }

  /** The furthest head that the replica is not at: even an earlier one may be of another log. */
  private Head targetOf(List<Waiter> round) {
    return round.stream()
        .map(Waiter::head)
        .filter(head -> !replica.isAt(head))
        .max(Comparator.comparingLong(Head::sequence))
        .orElse(round.get(0).head());
  }

  /** A store that could not be read has left the replica whole, at the step before. */
  private static boolean isPassing(Throwable failure) {
    return Failures.translate(failure) instanceof Refusal refusal
        && refusal.code() == Code.STORE_UNAVAILABLE;
  }

  /** The first goes on in this thread, and the others beside it. */
  private void release(List<Waiter> waiters, boolean reached) {
    waiters.stream()
        .skip(1)
        .forEach(waiter -> waiter.reached().completeAsync(() -> reached, executor));
    waiters.stream().limit(1).forEach(waiter -> waiter.reached().complete(reached));
  }
}
