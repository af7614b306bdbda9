package dev.tagyard.engine.internal.support;

import io.azam.ulidj.MonotonicULID;
import io.azam.ulidj.ULID;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Instant;

/** Generates ids and versions: ULIDs, which sort by the time at which they were made. */
public final class Ids {
  private final MonotonicULID ulids;

  public Ids(Clock clock) {
    this.ulids = new MonotonicULID(clock, new SecureRandom());
  }

  public String next() {
    return ulids.generate();
  }

  /** When an id was made. */
  public static Instant timeOf(String id) {
    return Instant.ofEpochMilli(ULID.getTimestamp(id));
  }
}
