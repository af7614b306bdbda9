package dev.tagyard.engine.internal.write;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toMap;

import dev.tagyard.engine.internal.async.Loops;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Records of one kind that are fetched in bulk: those in hand, and those wanted next. */
final class Fetched<K, V> {
  private final Function<Set<K>, CompletableFuture<Map<K, V>>> fetch;
  private final Map<K, Optional<V>> inHand = new HashMap<>();
  private Set<K> wanted = new HashSet<>();

  Fetched(Function<Set<K>, CompletableFuture<Map<K, V>>> fetch) {
    this.fetch = fetch;
  }

  /** For records that are fetched one by one, all at once. */
  static <K, V> Fetched<K, V> each(Function<K, CompletableFuture<V>> fetchOne) {
    return new Fetched<>(
        keys ->
            Loops.all(
                    keys.stream()
                        .map(key -> fetchOne.apply(key).thenApply(value -> Map.entry(key, value)))
                        .toList())
                .thenApply(
                    entries ->
                        entries.stream().collect(toMap(Map.Entry::getKey, Map.Entry::getValue))));
  }

  void want(K key) {
    wanted.add(key);
  }

  /** Those that exist among the keys. Throws {@link NotLoaded} if any has yet to be fetched. */
  Map<K, V> get(Collection<? extends K> keys) {
    Map<K, V> found = new HashMap<>();
    boolean complete = true;
    for (K key : keys) {
      Optional<V> value = inHand.get(key);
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
    Optional<V> value = inHand.get(key);
    if (value == null) {
      wanted.add(key);
      throw new NotLoaded();
    }
    return value;
  }

  /** Keeps a record that came with another. */
  void keep(K key, V value) {
    inHand.put(key, Optional.of(value));
  }

  CompletableFuture<Void> fetchWanted() {
    Set<K> keys = wanted;
    if (keys.isEmpty()) {
      return completedFuture(null);
    }
    wanted = new HashSet<>();
    return fetch
        .apply(keys)
        .thenAccept(
            found -> keys.forEach(key -> inHand.put(key, Optional.ofNullable(found.get(key)))));
  }
}
