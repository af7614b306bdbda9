package dev.tagyard.evaluation;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/** How long an operation took, and how many were done each second. */
record Timing(double p50Millis, double p99Millis, double perSecond) {
  private static final double NANOS_PER_MILLI = 1e6;
  private static final double NANOS_PER_SECOND = 1e9;

  /** Percentiles are by nearest rank. */
  static Timing of(long[] nanos, double perSecond) {
    long[] sorted = LongStream.of(nanos).sorted().toArray();
    return new Timing(percentile(sorted, 50), percentile(sorted, 99), perSecond);
  }

  /** Makes the calls one at a time, and returns the nanoseconds of each. */
  static long[] latencies(int calls, Supplier<CompletableFuture<?>> call) {
    long[] nanos = new long[calls];
    for (int i = 0; i < calls; i++) {
      long start = System.nanoTime();
      call.get().join();
      nanos[i] = System.nanoTime() - start;
    }
    return nanos;
  }

  /** Makes the calls from 0 up, so many at once, and returns how many were done each second. */
  static double throughput(int calls, int callers, IntFunction<CompletableFuture<?>> call) {
    var free = new Semaphore(callers);
    var failure = new CompletableFuture<Void>();
    long start = System.nanoTime();
    for (int number = 0; number < calls && !failure.isDone(); number++) {
      free.acquireUninterruptibly();
      call.apply(number)
          .whenComplete(
              (answer, error) -> {
                if (error != null) {
                  failure.completeExceptionally(error);
                }
                free.release();
              });
    }
    free.acquireUninterruptibly(callers);
    long elapsed = System.nanoTime() - start;
    failure.getNow(null);
    return rate(calls, elapsed);
  }

  static double rate(int count, long nanos) {
    return count * NANOS_PER_SECOND / nanos;
  }

  private static double percentile(long[] sorted, int percent) {
    return sorted[(sorted.length * percent + 99) / 100 - 1] / NANOS_PER_MILLI;
  }
}
