package dev.tagyard.app.http;

import dev.tagyard.app.load.Admission;
import io.vertx.core.Vertx;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** What one call holds for as long as it is worked on, which may outlast its client. */
final class Stay {
  private static final long RETRY_MILLIS = 20;
  private static final int RETRIES = 100;

  private final Vertx vertx = Vertx.currentContext().owner();
  private final Clock clock;
  private Admission.@Nullable Ticket ticket;
  private long expiryTimer = -1;

  Stay(Clock clock) {
    this.clock = clock;
  }

  void hold(Admission.Ticket admitted) {
    ticket = admitted;
  }

  void grow(long calls) {
    if (ticket != null) {
      ticket.grow(calls);
    }
  }

  /**
   * As {@link #grow}, but first waits a little for room, since the call holds next to nothing yet.
   */
  CompletionStage<Void> reserve(long calls) {
    var reserved = new CompletableFuture<Void>();
    attempt(calls, RETRIES, reserved);
    return reserved;
  }

  private void attempt(long calls, int retries, CompletableFuture<Void> reserved) {
    if (ticket == null || ticket.tryGrow(calls)) {
      reserved.complete(null);
    } else if (retries > 0) {
      vertx.setTimer(RETRY_MILLIS, id -> attempt(calls, retries - 1, reserved));
    } else {
      reserved.completeAsync(
          () -> {
            grow(calls);
            return null;
          },
          Runnable::run);
    }
  }

  /** Counts the call among those that wait, and runs {@code finish} at {@code deadline}. */
  void waitUntil(@Nullable Instant deadline, Runnable finish) {
    if (ticket != null) {
      ticket.startWaiting();
    }
    if (deadline != null) {
      long millis = Duration.between(clock.instant(), deadline).toMillis();
      expiryTimer = vertx.setTimer(Math.max(1, millis), id -> finish.run());
    }
  }

  void end() {
    if (ticket != null) {
      ticket.close();
    }
    if (expiryTimer >= 0) {
      vertx.cancelTimer(expiryTimer);
    }
  }
}
