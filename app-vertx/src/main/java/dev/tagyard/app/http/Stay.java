package dev.tagyard.app.http;

import dev.tagyard.app.load.Admission;
import io.vertx.core.Vertx;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What one call holds for as long as it is worked on, which may outlast its client. */
final class Stay {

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

  void grow(long bytes) {
    if (ticket != null) {
      ticket.memory().grow(bytes);
    }
  }

  <T> T keep(T answer) {
    return ticket == null ? answer : ticket.memory().keep(answer);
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
