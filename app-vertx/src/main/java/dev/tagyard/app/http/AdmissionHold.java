package dev.tagyard.app.http;

import dev.tagyard.app.load.Admission;
import io.vertx.core.Vertx;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A call's admission permit and memory. They are held until the work ends, even if the client has
 * disconnected.
 */
final class AdmissionHold {

  private final Vertx vertx = Vertx.currentContext().owner();
  private final Clock clock;
  private Admission.@Nullable Permit permit;
  private long expiryTimer = -1;

  AdmissionHold(Clock clock) {
    this.clock = clock;
  }

  void attach(Admission.Permit admitted) {
    permit = admitted;
  }

  void grow(long bytes) {
    if (permit != null) {
      permit.memory().grow(bytes);
    }
  }

  <T> T charge(T answer) {
    return permit == null ? answer : permit.memory().charge(answer);
  }

  /** Counts the call as a stream or long poll, and runs {@code finish} at {@code deadline}. */
  void waitUntil(@Nullable Instant deadline, Runnable finish) {
    if (permit != null) {
      permit.startWaiting();
    }
    if (deadline != null) {
      long millis = Duration.between(clock.instant(), deadline).toMillis();
      expiryTimer = vertx.setTimer(Math.max(1, millis), id -> finish.run());
    }
  }

  void end() {
    if (permit != null) {
      permit.close();
    }
    if (expiryTimer >= 0) {
      vertx.cancelTimer(expiryTimer);
    }
  }
}
