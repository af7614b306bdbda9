package dev.tagyard.domain.decision;

import dev.tagyard.domain.Change;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The uncommitted changes to records of one kind, each from its stored to its latest value. */
final class Overlay<K, V> {
  private final Map<K, Change<V>> changes = new LinkedHashMap<>();
  private final Deque<Runnable> undo;

  Overlay(Deque<Runnable> undo) {
    this.undo = undo;
  }

  /** Null if the record is untouched. */
  @Nullable Change<V> get(K key) {
    return changes.get(key);
  }

  Set<K> keys() {
    return changes.keySet();
  }

  void put(K key, @Nullable V current, @Nullable V next) {
    Change<V> earlier = changes.get(key);
    changes.put(key, new Change<>(earlier == null ? current : earlier.before(), next));
    undo.push(earlier == null ? () -> changes.remove(key) : () -> changes.put(key, earlier));
  }

  /** The changes, without those whose latest value equals the stored one. */
  Stream<Change<V>> net() {
    return changes.values().stream().filter(Overlay::isNet);
  }

  /** Visits the same, with their keys. */
  void forEachNet(BiConsumer<K, Change<V>> visitor) {
    changes.forEach(
        (key, change) -> {
          if (isNet(change)) {
            visitor.accept(key, change);
          }
        });
  }

  private static boolean isNet(Change<?> change) {
    return !Objects.equals(change.before(), change.after());
  }
}
