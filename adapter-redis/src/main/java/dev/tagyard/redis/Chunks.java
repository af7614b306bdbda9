package dev.tagyard.redis;

import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Splits work that is too long for one command. */
final class Chunks {
  private static final int KEYS_PER_READ = 1_000;

  private Chunks() {}

  static <T> List<List<T>> of(List<T> items, int size) {
    return IntStream.iterate(0, start -> start < items.size(), start -> start + size)
        .mapToObj(start -> items.subList(start, Math.min(start + size, items.size())))
        .toList();
  }

  /**
   * Reads all the chunks of {@code keys} at once, so in one round trip, and joins what they find.
   */
  static <K, V> CompletableFuture<List<V>> read(
      Set<K> keys, Function<List<K>, CompletableFuture<List<V>>> reader) {
    List<CompletableFuture<List<V>>> reads =
        of(List.copyOf(keys), KEYS_PER_READ).stream().map(reader).toList();
    return CompletableFuture.allOf(reads.toArray(CompletableFuture<?>[]::new))
        .thenApply(done -> reads.stream().flatMap(read -> read.join().stream()).toList());
  }
}
