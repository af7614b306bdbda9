package dev.tagyard.domain.decision;

import dev.tagyard.domain.Change;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Changes to records of one kind, each from how it is stored to how it now stands. */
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

  /** Leaves out what has come back to where it began. */
  Stream<Change<V>> net() {
    return changes.values().stream()
        .filter(change -> !Objects.equals(change.before(), change.after()));
  }
}
