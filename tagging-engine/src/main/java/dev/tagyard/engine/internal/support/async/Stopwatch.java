package dev.tagyard.engine.internal.support.async;

import java.time.Duration;

/** The time that has elapsed on a ticker since one of its readings. */
public record Stopwatch(Ticker ticker, long startNanos) {
  public Duration elapsed() {
    return Duration.ofNanos(ticker.nanos() - startNanos);
  }

  public boolean passed(Duration span) {
    return ticker.nanos() - startNanos >= span.toNanos();
  }
}
