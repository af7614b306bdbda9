package dev.tagyard.bench.load;

import org.HdrHistogram.Histogram;

/** Durations, to three digits. Thread-safe. */
public final class Timings {
  private static final double NANOS_PER_MILLI = 1e6;

  private final Histogram nanos = new Histogram(3);

  public static double secondsOf(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return secondsSince(start);
  }

  public static double secondsSince(long nanoTime) {
    return (System.nanoTime() - nanoTime) / 1e9;
  }

  public void time(Runnable work) {
    long start = System.nanoTime();
    work.run();
    add(System.nanoTime() - start);
  }

  public synchronized void add(long nanoseconds) {
    nanos.recordValue(Math.max(0, nanoseconds));
  }

  public synchronized long count() {
    return nanos.getTotalCount();
  }

  /** In milliseconds. */
  public double p50() {
    return percentile(50);
  }

  /** In milliseconds. */
  public double p99() {
    return percentile(99);
  }

  private synchronized double percentile(double percent) {
    Expect.that(count() > 0, "nothing was timed");
    return nanos.getValueAtPercentile(percent) / NANOS_PER_MILLI;
  }
}
