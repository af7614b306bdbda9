package dev.tagyard.engine.internal.support.async;

import java.time.Duration;

/** Measures waiting. A tenant's clock cannot, since it may be skewed or held still. */
public final class Stopwatch {
  private final long started = System.nanoTime();

  public Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - started);
  }

  public boolean passed(Duration span) {
    return System.nanoTime() - started >= span.toNanos();
  }
}
