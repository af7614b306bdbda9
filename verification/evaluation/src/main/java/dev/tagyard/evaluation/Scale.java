package dev.tagyard.evaluation;

/** How much the workload stores and does, as a multiple of the usual. */
record Scale(double factor) {
  static final double LEAST = 0.01;
  static final double MOST = 100;

  /** How many calls are under way at once when throughput is measured. */
  static final int CALLERS = 32;

  /** What an emulator gets through in reasonable time. */
  private static final double EMULATED = 0.025;

  Scale {
    if (!(factor >= LEAST && factor <= MOST)) {
      throw new IllegalArgumentException("--scale cannot be %s; use 0.01 to 100".formatted(factor));
    }
  }

  Scale forEmulator() {
    return new Scale(Math.min(factor, EMULATED));
  }

  /** Never so few that a page of the workload's questions is short. */
  int entities() {
    return Math.max(160, of(5_000));
  }

  /** The calls that are timed one at a time. */
  int singleCalls() {
    return Math.min(5_000, of(500));
  }

  /** The calls of a warm-up or a throughput run, and the taggings of a burst. */
  int burst() {
    return Math.min(20_000, of(2_000));
  }

  /** The events whose delay is timed. */
  int events() {
    return Math.min(2_000, of(200));
  }

  private int of(int usual) {
    return (int) Math.round(usual * factor);
  }
}
