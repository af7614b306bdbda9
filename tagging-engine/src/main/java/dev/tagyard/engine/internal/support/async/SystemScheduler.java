package dev.tagyard.engine.internal.support.async;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/** The scheduler that runs on real time, and continues delayed work on {@code executor}. */
public record SystemScheduler(Executor executor) implements Scheduler {
  @Override
  public long nanos() {
    return System.nanoTime();
  }

  @Override
  public CompletableFuture<Void> delay(Duration span) {
    return CompletableFuture.runAsync(
        () -> {},
        CompletableFuture.delayedExecutor(span.toNanos(), TimeUnit.NANOSECONDS, executor));
  }

  @Override
  public <T> CompletableFuture<T> timeout(CompletableFuture<T> future, Duration limit, T value) {
    return future.completeOnTimeout(value, limit.toMillis(), TimeUnit.MILLISECONDS);
  }
}
