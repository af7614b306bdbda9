package dev.tagyard.engine.internal.write;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toMap;

import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.memory.ChunkedRead;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Records of one kind that are fetched in bulk: those loaded, and those wanted next, in order. */
final class FetchedRecords<K, V> {
  private final ChunkedRead<K, V> source;
  private final Map<K, Optional<V>> loaded = new HashMap<>();
  private Set<K> wanted = new LinkedHashSet<>();

  /** How many of the wanted keys, from the first on, the next decision cannot do without. */
  private int required;

  FetchedRecords(ChunkedRead<K, V> source) {
    this.source = source;
  }

  /** For records that are fetched one by one, all at once, and whose bytes are counted ahead. */
  static <K, V> FetchedRecords<K, V> each(Function<K, CompletableFuture<V>> fetchOne) {
    return new FetchedRecords<>(
        (keys, sink) ->
            Futures.all(
                    keys.stream()
                        .map(key -> fetchOne.apply(key).thenApply(value -> Map.entry(key, value)))
                        .toList())
                .thenAccept(
                    entries ->
                        sink.accept(
                            Set.copyOf(keys),
                            entries.stream().collect(toMap(Map.Entry::getKey, Map.Entry::getValue)),
                            0)));
  }

  void want(K key) {
    if (!has(key)) {
      wanted.add(key);
    }
  }

  int wantedCount() {
    return wanted.size();
  }

  /** What is wanted so far must be fetched. What is wanted later is fetched if there is room. */
  void requireWanted() {
    required = wanted.size();
  }

  boolean has(K key) {
    return loaded.containsKey(key);
  }

  /** Those that exist among the keys. Throws {@link NotLoaded} if any has yet to be fetched. */
  Map<K, V> get(Collection<? extends K> keys) {
    Map<K, V> found = new HashMap<>();
    boolean complete = true;
    for (K key : keys) {
      Optional<V> value = loaded.get(key);
      if (value == null) {
        wanted.add(key);
        complete = false;
      } else {
        value.ifPresent(record -> found.put(key, record));
      }
    }
    if (!complete) {
      throw new NotLoaded();
    }
    return found;
  }

  /** As {@link #get}, for one key. */
  Optional<V> one(K key) {
    Optional<V> value = loaded.get(key);
    if (value == null) {
      wanted.add(key);
      throw new NotLoaded();
    }
    return value;
  }

  /** Adds a record that need not be fetched; null if it is known not to exist. */
  void keep(K key, @Nullable V value) {
    loaded.put(key, Optional.ofNullable(value));
  }

  /**
   * Fetches what is required, and other wanted records until it has about {@code aheadBytes}.
   * Returns false if what is required did not fit in memory.
   */
  CompletableFuture<Boolean> fetchWanted(BatchMemory memory, long aheadBytes) {
    Set<K> keys = wanted;
    if (keys.isEmpty()) {
      return completedFuture(true);
    }
    wanted = new LinkedHashSet<>();
    var loadedBytes = new AtomicLong();
    return source
        .read(
            keys,
            (asked, found, bytes) -> {
              if (!memory.tryUse(bytes)) {
                return false;
              }
              asked.forEach(key -> loaded.put(key, Optional.ofNullable(found.get(key))));
              required -= asked.size();
              return loadedBytes.addAndGet(bytes) < aheadBytes || required > 0;
            })
        .thenApply(unused -> required <= 0);
  }
}
