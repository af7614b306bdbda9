package dev.tagyard.bench.rig;

import java.time.Duration;

/**
 * How large and how long a run is.
 *
 * @param scale of the data and of the numbers of samples, where 1 is what the goals are for
 * @param window how long a rate is measured, after four times as long to warm up
 * @param soak how long the mixed load lasts
 */
public record Settings(double scale, Duration window, Duration soak, int importHeapMb) {
  public int scaled(int count) {
    return Math.max(1, (int) Math.round(count * scale));
  }

  /** Shrinks more slowly than the data, so that a small run still has percentiles. */
  public int samples(int count) {
    return Math.max(1, (int) Math.round(count * Math.min(1, Math.sqrt(scale))));
  }

  public Duration warmUp() {
    return window.multipliedBy(4);
  }
}
