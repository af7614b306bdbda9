package dev.tagyard.engine.internal.write;

import dev.tagyard.engine.internal.support.memory.Reservation;

/** The bytes that one batch has loaded and written, which its reservation must cover. */
final class BatchMemory {
  private final Reservation reservation;

  // Guarded by this.
  private long used;
  private long needed;

  /** The reservation may already hold some bytes. */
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

  /** The largest total that the batch asked for and did not get; 0 if it got everything. */
  synchronized long needed() {
    return needed;
  }

  void release() {
    reservation.close();
  }
}
