package dev.tagyard.engine.internal.files.snapshot;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** A snapshot's records of one kind in key order, and the keys that changed during the read. */
public final class SnapshotRecords<K, V> {
  private final Spool.Table<V> values;
  private final Spool.Table<K> changed;
  private final Function<V, K> keyOf;
  private final Function<K, List<String>> keyParts;

  SnapshotRecords(
      Spool spool,
      Spool.Table<V> values,
      Function<V, K> keyOf,
      Function<K, List<String>> keyParts,
      Function<List<String>, K> parse) {
    this.values = values;
    this.changed = spool.table(keyParts, parse);
    this.keyOf = keyOf;
    this.keyParts = keyParts;
  }

  public K keyOf(V record) {
    return keyOf.apply(record);
  }

  public Optional<V> get(K key) {
    return values.get(keyParts.apply(key));
  }

  public boolean has(K key) {
    return values.has(keyParts.apply(key));
  }

  public Stream<V> all() {
    return values.values();
  }

  /** Whether the record was written or deleted while the snapshot was being read. */
  public boolean hasChanged(K key) {
    return changed.has(keyParts.apply(key));
  }

  /** The keys of the records that were deleted while the snapshot was being read. */
  public Stream<K> deleted() {
    return changed.values().filter(key -> !has(key));
  }

  Stream<V> under(List<String> prefix) {
    return values.under(prefix);
  }

  void put(V record) {
    K key = keyOf(record);
    if (values.put(keyParts.apply(key), record)) {
      changed.put(keyParts.apply(key), key);
    }
  }

  /** Replaces the records under changed keys with those that the store now holds. */
  void replace(Collection<K> keys, List<V> current) {
    Set<K> gone = new HashSet<>(keys);
    for (V record : current) {
      put(record);
      gone.remove(keyOf(record));
    }
    gone.forEach(key -> values.remove(keyParts.apply(key)));
    keys.forEach(key -> changed.put(keyParts.apply(key), key));
  }

  /** Counts a record that another store has among the {@link #deleted}, unless it is here too. */
  void deleteUnlessHeld(V other) {
    K key = keyOf(other);
    if (!has(key)) {
      changed.put(keyParts.apply(key), key);
    }
  }
}
