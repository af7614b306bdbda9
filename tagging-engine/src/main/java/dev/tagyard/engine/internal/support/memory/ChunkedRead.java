package dev.tagyard.engine.internal.support.memory;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * Reads records of one kind by key, a chunk at a time, so that a reader can count them and stop.
 */
@FunctionalInterface
public interface ChunkedRead<K, V> {
  /** Takes one chunk, on any thread. */
  @FunctionalInterface
  interface Sink<K, V> {
    /** Returns false to leave the remaining keys unread. */
    boolean accept(Set<K> asked, Map<K, V> found, long bytes);
  }

  /** Reads the keys in their order. They must be distinct. */
  CompletableFuture<Void> read(Collection<K> keys, Sink<K, V> sink);

  /**
   * The records that exist, counted in {@code memory}. Fails as {@code overloaded} if they do not
   * fit.
   */
  default CompletableFuture<Map<K, V>> all(Collection<K> keys, Reservation memory) {
    Map<K, V> all = new HashMap<>();
    return read(
            keys,
            (asked, found, bytes) -> {
              memory.grow(bytes);
              all.putAll(found);
              return true;
            })
        .thenApply(unused -> all);
  }
}
