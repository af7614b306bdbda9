package dev.tagyard.app.http;

import java.util.concurrent.atomic.AtomicLong;

/** The memory that all the bodies being read may hold between them. */
final class BodyBudget {
  private final long total;
  private final AtomicLong held = new AtomicLong();

  BodyBudget(long total) {
    this.total = total;
  }

  /**
   * Takes room for more of a body, which then has {@code bodySize} bytes. Large bodies leave a
   * quarter of the budget to small ones, so that stalled uploads stop no ordinary write.
   */
  boolean tryTake(int bytes, int bodySize) {
    long ceiling = bodySize > Bodies.SMALL_BYTES ? total - total / 4 : total;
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
