package dev.tagyard.postgres;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * One open connection, and the calls that it has yet to answer. Used only on the driver's thread.
 */
final class PooledConnection {
  private final Session session;
  private final PrimaryCheck primary;
  private final int generation;
  private final Deque<Call> sent = new ArrayDeque<>();
  private long activeAt = System.nanoTime();

  /** {@code generation} is the primary check's, as it was before the connection was checked. */
  PooledConnection(Session session, PrimaryCheck primary, int generation) {
    this.primary = primary;
    this.generation = generation;
    this.session = session;
  }

  /** Whether its server may no longer be the primary. */
  boolean isRetired() {
    return generation != primary.generation();
  }

  int load() {
    return sent.size();
  }

  /**
   * Sends at once, behind any calls under way.
   *
   * @param onAnswer runs before the caller hears
   * @param onStale takes the call back if the connection turns out to have been lost before it
   */
  void send(Call call, Runnable onAnswer, Consumer<Call> onStale) {
    if (sent.isEmpty()) {
      activeAt = System.nanoTime();
    }
    sent.add(call);
    session
        .execute(call.statement())
        .whenComplete(
            (rows, failure) -> {
              activeAt = System.nanoTime();
              boolean isAwaited = sent.remove(call);
              if (failure == null) {
                onAnswer.run();
                call.reply().complete(rows);
              } else if (failure instanceof NeverSent.Stale && isAwaited) {
                onStale.accept(call);
              } else {
                primary.observeFailure(failure);
                onAnswer.run();
                call.fail(failure);
              }
            });
  }

  /** Whether the oldest call has timed out. */
  boolean isStuck(Duration timeout) {
    return !sent.isEmpty() && isQuietFor(timeout.plus(sent.element().statement().extraTime()));
  }

  boolean isIdleFor(Duration time) {
    return sent.isEmpty() && isQuietFor(time);
  }

  /** Aborts the connection. The server may still carry out the calls that this fails. */
  CompletableFuture<?> close(Throwable reason) {
    // First, since the session fails a call itself if it knows that it was never sent.
    CompletableFuture<?> aborted = session.abort();
    List<Call> unanswered = List.copyOf(sent);
    sent.clear();
    unanswered.forEach(call -> call.fail(reason));
    return aborted;
  }

  private boolean isQuietFor(Duration time) {
    return System.nanoTime() - activeAt > time.toNanos();
  }
}
