package dev.tagyard.engine.internal.support.async;

/** A monotonic source of elapsed time. Unlike the clock, it never jumps and is never held still. */
@FunctionalInterface
public interface Ticker {
  /** Nanoseconds since an arbitrary origin. */
  long nanos();

  default Stopwatch startStopwatch() {
    return new Stopwatch(this, nanos());
  }
}
