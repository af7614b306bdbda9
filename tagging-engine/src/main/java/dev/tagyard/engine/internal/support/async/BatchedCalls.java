package dev.tagyard.engine.internal.support.async;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;

/**
 * Pools the items that callers ask for while a call is under way for their key, and asks for them
 * all in the next call. So a caller's call always begins after it asked.
 */
public final class BatchedCalls<K, I, V> {
  private final int maxItems;
  private final BiFunction<K, Set<I>, CompletableFuture<V>> call;

  /** A key is present while its call is under way. */
  private final Map<K, Pool<I, V>> waiting = new HashMap<>();

  private record Pool<I, V>(Set<I> items, CompletableFuture<V> result) {
    Pool() {
      this(new HashSet<>(), new CompletableFuture<>());
    }
  }

  /** A pool that has {@code maxItems} goes at once, beside the call that is under way. */
  public BatchedCalls(int maxItems, BiFunction<K, Set<I>, CompletableFuture<V>> call) {
    this.maxItems = maxItems;
    this.call = call;
  }

  /** The result of a call that asked for this item, and perhaps for others. */
  public CompletableFuture<V> get(K key, I item) {
    Pool<I, V> pool;
    boolean first;
    synchronized (waiting) {
      first = !waiting.containsKey(key);
      pool = waiting.computeIfAbsent(key, unused -> new Pool<>());
      pool.items().add(item);
      if (!first && pool.items().size() < maxItems) {
        return pool.result().copy();
      }
      waiting.put(key, new Pool<>());
    }
    send(key, pool, first ? () -> sendNext(key) : () -> {});
    return pool.result().copy();
  }

  private void send(K key, Pool<I, V> pool, Runnable onAnswer) {
    Futures.started(() -> call.apply(key, pool.items()))
        .whenComplete(
            (value, failure) -> {
              onAnswer.run();
              if (failure == null) {
                pool.result().complete(value);
              } else {
                pool.result().completeExceptionally(failure);
              }
            });
  }

  private void sendNext(K key) {
    takeNext(key).ifPresent(next -> send(key, next, () -> sendNext(key)));
  }

  private Optional<Pool<I, V>> takeNext(K key) {
    synchronized (waiting) {
      Pool<I, V> next = requireNonNull(waiting.remove(key));
      if (next.items().isEmpty()) {
        return Optional.empty();
      }
      waiting.put(key, new Pool<>());
      return Optional.of(next);
    }
  }
}
