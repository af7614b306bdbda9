package dev.tagyard.engine.internal.async;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * Lets concurrent callers share a call, provided that it began after they asked. For each key, one
 * call is under way and one more may be waiting for it to end.
 */
public final class SharedCalls<K, V> {
  private final Function<K, CompletableFuture<V>> call;

  /** A key is present while its call is under way. */
  private final Map<K, Optional<CompletableFuture<V>>> waiting = new HashMap<>();

  public SharedCalls(Function<K, CompletableFuture<V>> call) {
    this.call = call;
  }

  public CompletableFuture<V> get(K key) {
    var result = new CompletableFuture<V>();
    synchronized (waiting) {
      Optional<CompletableFuture<V>> next = waiting.putIfAbsent(key, Optional.empty());
      if (next != null) {
        CompletableFuture<V> shared = next.orElse(result);
        waiting.put(key, Optional.of(shared));
        return shared.copy();
      }
    }
    start(key, result);
    return result;
  }

  private void start(K key, CompletableFuture<V> result) {
    Calls.started(() -> call.apply(key))
        .whenComplete(
            (value, failure) -> {
              takeNext(key).ifPresent(next -> start(key, next));
              if (failure == null) {
                result.complete(value);
              } else {
                result.completeExceptionally(failure);
              }
            });
  }

  private Optional<CompletableFuture<V>> takeNext(K key) {
    synchronized (waiting) {
      Optional<CompletableFuture<V>> next = requireNonNull(waiting.remove(key));
      next.ifPresent(unused -> waiting.put(key, Optional.empty()));
      return next;
    }
  }
}
