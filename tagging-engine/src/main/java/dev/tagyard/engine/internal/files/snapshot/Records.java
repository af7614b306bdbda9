package dev.tagyard.engine.internal.files.snapshot;

import dev.tagyard.port.TextForm;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** One kind of a snapshot's records, in key order, and which of them changed as they were read. */
public final class Records<K, V> {
  private final Spool.Table<V> values;
  private final Spool.Table<K> changed;
  private final Function<V, K> keyOf;
  private final Function<K, List<String>> spell;

  Records(
      Spool spool,
      TextForm<V> form,
      Function<V, K> keyOf,
      Function<K, List<String>> spell,
      Function<List<String>, K> parse) {
    this.values = spool.table(form);
    this.changed = spool.table(spell, parse);
    this.keyOf = keyOf;
    this.spell = spell;
  }

  public K keyOf(V record) {
    return keyOf.apply(record);
  }

  public Optional<V> get(K key) {
    return values.get(spell.apply(key));
  }

  public boolean has(K key) {
    return values.has(spell.apply(key));
  }

  public Stream<V> all() {
    return values.values();
  }

  /** Whether the record was written or deleted while the snapshot was being read. */
  public boolean hasChanged(K key) {
    return changed.has(spell.apply(key));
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
    if (values.put(spell.apply(key), record)) {
      changed.put(spell.apply(key), key);
    }
  }

  /** Takes what the store now holds under keys that have changed. */
  void replace(Collection<K> keys, List<V> current) {
    Set<K> gone = new HashSet<>(keys);
    for (V record : current) {
      put(record);
      gone.remove(keyOf(record));
    }
    gone.forEach(key -> values.remove(spell.apply(key)));
    keys.forEach(key -> changed.put(spell.apply(key), key));
  }
}
