package dev.tagyard.engine.internal.support;

import io.azam.ulidj.MonotonicULID;
import io.azam.ulidj.ULID;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Instant;

/** Generates ids and versions: ULIDs, which sort by the time at which they were made. */
public final class Ids {
  private final Clock clock;
  private MonotonicULID ulids; // Guarded by this.

  public Ids(Clock clock) {
    this.clock = clock;
    this.ulids = new MonotonicULID(clock, new SecureRandom());
  }

  /** Ids tell the time, so they go back with a clock that ran far ahead and is corrected. */
  public synchronized String next() {
    String id = ulids.generate();
    if (!NodeClock.isFarAhead(timeOf(id), clock.instant())) {
      return id;
    }
    ulids = new MonotonicULID(clock, new SecureRandom());
    return ulids.generate();
  }

  /** When an id was made. */
  public static Instant timeOf(String id) {
    return Instant.ofEpochMilli(ULID.getTimestamp(id));
  }
}
