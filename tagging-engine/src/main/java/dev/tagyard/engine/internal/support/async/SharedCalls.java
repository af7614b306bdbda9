package dev.tagyard.engine.internal.support.async;

import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * Lets concurrent callers share a call, provided that it began after they asked. For each key, one
 * call is under way and one more may be waiting for it to end.
 */
public final class SharedCalls<K, V> {
  private final BatchedCalls<K, K, V> calls;

  public SharedCalls(Function<K, CompletableFuture<V>> call) {
    calls = new BatchedCalls<>(Integer.MAX_VALUE, (key, itself) -> call.apply(key));
  }

  public CompletableFuture<V> get(K key) {
    return calls.get(key, key);
  }
}
