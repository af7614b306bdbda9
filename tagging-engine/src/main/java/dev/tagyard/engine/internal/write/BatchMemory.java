package dev.tagyard.engine.internal.write;

import dev.tagyard.engine.internal.support.memory.Reservation;

/** The bytes that one batch has loaded and written, which its reservation must cover. */
final class BatchMemory {
  private final Reservation reservation;

  // Guarded by this.
  private long used;
  private long needed;

  /** The reservation may hold room already. */
  BatchMemory(Reservation reservation) {
    this.reservation = reservation;
  }

  /** Counts more bytes, unless there is no room for them. */
  synchronized boolean tryUse(long bytes) {
    long lacking = used + bytes - reservation.bytes();
    if (lacking > 0 && !reservation.tryGrow(lacking)) {
      needed = Math.max(needed, used + bytes);
      return false;
    }
    used += bytes;
    return true;
  }

  synchronized long used() {
    return used;
  }

  /** The most that the batch asked for in all, and did not get. */
  synchronized long needed() {
    return needed;
  }
}
