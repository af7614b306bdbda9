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
 * Collects the items that are requested while a call for their key is under way, and fetches them
 * all in the next call. A caller's result therefore never comes from a call that began before it
 * asked.
 */
public final class BatchedCalls<K, I, V> {
  private final int maxItems;
  private final BiFunction<K, Set<I>, CompletableFuture<V>> call;

  /** A key is present while its call is under way. */
  private final Map<K, Batch<I, V>> waiting = new HashMap<>();

  private record Batch<I, V>(Set<I> items, CompletableFuture<V> result) {
    Batch() {
      this(new HashSet<>(), new CompletableFuture<>());
    }
  }

  /** A batch that reaches {@code maxItems} is sent at once, beside the call under way. */
  public BatchedCalls(int maxItems, BiFunction<K, Set<I>, CompletableFuture<V>> call) {
    this.maxItems = maxItems;
    this.call = call;
  }

  /** The result of a call that asked for this item, and perhaps for others. */
  public CompletableFuture<V> get(K key, I item) {
    Batch<I, V> batch;
    boolean first;
    synchronized (waiting) {
      first = !waiting.containsKey(key);
      batch = waiting.computeIfAbsent(key, unused -> new Batch<>());
      batch.items().add(item);
      if (!first && batch.items().size() < maxItems) {
        return batch.result().copy();
      }
      waiting.put(key, new Batch<>());
    }
    send(key, batch, first ? () -> sendNext(key) : () -> {});
    return batch.result().copy();
  }

  private void send(K key, Batch<I, V> batch, Runnable onAnswer) {
    Futures.started(() -> call.apply(key, batch.items()))
        .whenComplete(
            (value, failure) -> {
              onAnswer.run();
              if (failure == null) {
                batch.result().complete(value);
              } else {
                batch.result().completeExceptionally(failure);
              }
            });
  }

  private void sendNext(K key) {
    takeNext(key).ifPresent(next -> send(key, next, () -> sendNext(key)));
  }

  private Optional<Batch<I, V>> takeNext(K key) {
    synchronized (waiting) {
      Batch<I, V> next = requireNonNull(waiting.remove(key));
      if (next.items().isEmpty()) {
        return Optional.empty();
      }
      waiting.put(key, new Batch<>());
      return Optional.of(next);
    }
  }
}
