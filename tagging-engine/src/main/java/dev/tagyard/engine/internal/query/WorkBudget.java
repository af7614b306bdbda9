package dev.tagyard.engine.internal.query;

import dev.tagyard.engine.internal.support.async.Futures;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.LongFunction;

/** How much of the store one question may read. */
final class WorkBudget {
  private static final int WHOLE_BESIDE_BUILDS = 2;
  private static final int CROWDED_SHARE = 100;

  private final long whole;
  private final Semaphore places = new Semaphore(WHOLE_BESIDE_BUILDS);

  WorkBudget(long whole) {
    this.whole = whole;
  }

  long whole() {
    return whole;
  }

  /**
   * Gives its budget to a question whose index is being built. Only a few at a time get the whole:
   * a crowd of long walks, as after a restart, would starve the build that ends the need for them.
   */
  <T> CompletableFuture<T> besideBuild(LongFunction<CompletableFuture<T>> question) {
    return places.tryAcquire()
        ? Futures.started(() -> question.apply(whole))
            .whenComplete((answer, failure) -> places.release())
        : question.apply(Math.max(1, whole / CROWDED_SHARE));
  }
}
