package dev.tagyard.bench.rig;

import java.time.Duration;

/**
 * How large and how long a run is.
 *
 * @param scale of the data and of the numbers of samples, where 1 is what the goals are for
 * @param window how long a rate is measured, after a warm-up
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

  /** For a node that has been under load, and has only one more route to compile. */
  public Duration shortWarmUp() {
    return window.multipliedBy(2);
  }

  /**
   * For code that a node has not run yet. On two busy cores, the JIT compiler needs most of a
   * minute.
   */
  public Duration warmUp() {
    return window.multipliedBy(16);
  }

  /** How long delays are sampled. */
  public Duration longWindow() {
    return window.multipliedBy(4);
  }
}
