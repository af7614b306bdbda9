package dev.tagyard.app.http;

import dev.tagyard.app.load.Admission;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerRequest;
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
  private final AccessControl access;
  private Admission.@Nullable Permit permit;
  private long expiryTimer = -1;
  private Runnable stopWatching = () -> {};

  AdmissionHold(Clock clock, AccessControl access) {
    this.access = access;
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

  /**
   * Counts the call as a stream or long poll, and runs {@code finish} when its credentials lapse.
   */
  void waitUntil(HttpServerRequest request, Principal caller, Runnable finish) {
    if (permit != null) {
      permit.startWaiting();
    }
    stopWatching = access.onRevoked(request, caller, finish);
    Instant deadline = caller.expiresAt();
    if (deadline != null) {
      long millis = Duration.between(clock.instant(), deadline).toMillis();
      expiryTimer = vertx.setTimer(Math.max(1, millis), id -> finish.run());
    }
  }

  void end() {
    stopWatching.run();
    if (permit != null) {
      permit.close();
    }
    if (expiryTimer >= 0) {
      vertx.cancelTimer(expiryTimer);
    }
  }
}
