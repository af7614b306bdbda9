package dev.tagyard.engine.internal.query;

import dev.tagyard.engine.internal.support.async.Futures;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.LongFunction;

/** How much of the store one question may read. */
final class WorkBudget {
  private static final int FULL_BUDGETS_DURING_BUILDS = 2;
  private static final int REDUCED_BUDGET_DIVISOR = 100;
  private static final int FIRST_COUNT_FACTOR = 10;

  private final long whole;
  private final Semaphore permits = new Semaphore(FULL_BUDGETS_DURING_BUILDS);

  WorkBudget(long whole) {
    this.whole = whole;
  }

  long whole() {
    return whole;
  }

  /** For a count of keys alone, while the index is being built. */
  long forFirstCount() {
    return Math.min(whole, Long.MAX_VALUE / FIRST_COUNT_FACTOR) * FIRST_COUNT_FACTOR;
  }

  /**
   * Runs a question whose index is being built. Only a few such questions at a time get the budget
   * that they want: many long scans at once, as after a restart, would starve the build.
   */
  <T> CompletableFuture<T> duringBuild(long wanted, LongFunction<CompletableFuture<T>> question) {
    return permits.tryAcquire()
        ? Futures.started(() -> question.apply(wanted))
            .whenComplete((answer, failure) -> permits.release())
        : question.apply(Math.max(1, whole / REDUCED_BUDGET_DIVISOR));
  }
}
