package dev.tagyard.engine.internal.support.async;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** Runs each key's work in order, so that a key uses at most one thread. */
public final class SerialExecutor<K> {
  private final Executor threads;
  private final Map<K, CompletableFuture<?>> latest = new ConcurrentHashMap<>();

  public SerialExecutor(Executor threads) {
    this.threads = threads;
  }

  public <T> CompletableFuture<T> submit(K key, Supplier<T> work) {
    var result = new CompletableFuture<T>();
    CompletableFuture<?> before = latest.put(key, result);
    (before == null ? CompletableFuture.allOf() : before)
        .whenComplete((value, failure) -> result.completeAsync(work, threads));
    return result.whenComplete((value, failure) -> latest.remove(key, result));
  }
}
