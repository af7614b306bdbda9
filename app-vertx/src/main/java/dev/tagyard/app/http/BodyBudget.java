package dev.tagyard.app.http;

import java.util.concurrent.atomic.AtomicLong;

/** The memory budget shared by all the bodies that are being read. */
final class BodyBudget {
  private final long total;
  private final AtomicLong held = new AtomicLong();

  BodyBudget(long total) {
    this.total = total;
  }

  /**
   * Reserves more bytes for a body, which then has {@code bodySize} bytes. Large bodies leave a
   * quarter of the budget to small ones, so that stalled uploads cannot block ordinary writes.
   */
  boolean tryAcquire(int bytes, int bodySize) {
    long ceiling = bodySize > BodyReader.SMALL_BYTES ? total - total / 4 : total;
    if (held.addAndGet(bytes) > ceiling) {
      release(bytes);
      return false;
    }
    return true;
  }

  long held() {
    return held.get();
  }

  void release(int bytes) {
    held.addAndGet(-bytes);
  }
}
