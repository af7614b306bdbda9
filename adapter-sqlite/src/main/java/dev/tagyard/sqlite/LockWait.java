package dev.tagyard.sqlite;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.sqlite.BusyHandler;

/**
 * Waits for another process's lock by trying every millisecond. SQLite's own wait backs off to 100
 * ms, and then keeps missing the short gaps between an import's commits.
 */
final class LockWait extends BusyHandler {
  private static final long PAUSE_NANOS = 1_000_000;

  private final long mostPauses;

  LockWait(Duration patience) {
    this.mostPauses = patience.toNanos() / PAUSE_NANOS;
  }

  /** Pauses and returns true, unless patience has run out. */
  boolean pause(int earlierPauses) {
    if (earlierPauses >= mostPauses) {
      return false;
    }
    LockSupport.parkNanos(PAUSE_NANOS);
    return true;
  }

  @Override
  protected int callback(int earlierPauses) {
    return pause(earlierPauses) ? 1 : 0;
  }
}
