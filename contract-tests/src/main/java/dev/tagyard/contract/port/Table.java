package dev.tagyard.contract.port;

import static java.util.stream.Collectors.toSet;

import dev.tagyard.domain.Change;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The records of one kind that a store should hold, and every key that a test has mentioned. */
final class Table<K, V> {
  private final Function<V, K> keyOf;
  private final Map<K, V> held = new LinkedHashMap<>();
  private final Set<V> mentioned = new LinkedHashSet<>();

  Table(Function<V, K> keyOf) {
    this.keyOf = keyOf;
  }

  Optional<V> get(K key) {
    return Optional.ofNullable(held.get(key));
  }

  Collection<V> held() {
    return held.values();
  }

  /** Every form of every record that was drafted, whether or not it was committed. */
  Set<V> mentioned() {
    return mentioned;
  }

  Set<K> mentionedKeys() {
    return mentioned.stream().map(keyOf).collect(toSet());
  }

  Change<V> put(V record) {
    mentioned.add(record);
    return new Change<>(held.get(keyOf.apply(record)), record);
  }

  void apply(List<Change<V>> changes) {
    changes.forEach(change -> held.compute(keyOf.apply(change.latest()), (k, v) -> change.after()));
  }

  void clear() {
    held.clear();
  }
}
