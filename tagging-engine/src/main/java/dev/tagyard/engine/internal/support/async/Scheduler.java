package dev.tagyard.engine.internal.support.async;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** Delays and time-outs, measured by its own ticker. Tests supply one that they advance by hand. */
public interface Scheduler extends Ticker {
  /** Completes after a delay, on a thread that may be used for work. */
  CompletableFuture<Void> delay(Duration span);

  /** Completes {@code future} with {@code value} unless it completes in time, and returns it. */
  <T> CompletableFuture<T> timeout(CompletableFuture<T> future, Duration limit, T value);

  /** Completes when {@code future} does, or when the time is up. */
  default CompletableFuture<?> waitAtMost(CompletableFuture<?> future, Duration limit) {
    return timeout(future.thenApply(unused -> true), limit, false);
  }
}
