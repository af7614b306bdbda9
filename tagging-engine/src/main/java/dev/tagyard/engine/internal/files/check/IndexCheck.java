package dev.tagyard.engine.internal.files.check;

import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.engine.internal.files.Streams;
import dev.tagyard.engine.internal.files.snapshot.SnapshotRecords;
import dev.tagyard.engine.internal.files.snapshot.Spool;
import dev.tagyard.engine.internal.files.snapshot.StoredTenant;
import dev.tagyard.engine.internal.files.snapshot.TenantSnapshot;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.StoreKey;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Compares the store's indexes with the keys of the records that did not change during the read.
 */
record IndexCheck(
    StoredTenant tenant, TenantSnapshot snapshot, StoredIndexes indexes, Differences differences) {

  void run(Spool spool) {
    indexes
        .unreachable()
        .filter(id -> !snapshot.tags().hasChanged(id))
        .flatMap(id -> snapshot.tags().get(id).stream())
        .forEach(
            tag ->
                differences.add("the name '%s' does not lead to its tag %s", tag.name(), tag.id()));

    var diff = new KeySetDiff();
    expected().forEach(diff::expect);
    found().forEach(diff::find);
    if (!diff.isEqual()) {
      reportDifferences(diff, spool);
    }
  }

  private void reportDifferences(KeySetDiff diff, Spool spool) {
    Spool.Table<StoreKey> unmatched = StoredIndexes.keyTable(spool);
    Spool.Table<StoreKey> seen = StoredIndexes.keyTable(spool);
    expected()
        .filter(diff::mayDiffer)
        .forEach(key -> unmatched.put(StoredIndexes.keyParts(key), key));
    for (StoreKey key : Streams.each(found().filter(diff::mayDiffer))) {
      List<String> parts = StoredIndexes.keyParts(key);
      if (seen.has(parts)) {
        differences.add("the index %s repeats %s", key.keyspace(), key.parts());
      } else if (!unmatched.has(parts) && !differences.isFull()) {
        reportUnexpected(key);
      }
      seen.put(parts, key);
      unmatched.remove(parts);
    }
    unmatched.values().forEach(this::reportMissing);
  }

  /**
   * Reports an unexpected key. Either its record is gone, or the snapshot missed the record because
   * the key that lists it is missing.
   */
  private void reportUnexpected(StoreKey key) {
    List<StoreKey> ofRecord = keysOfStoredRecord(key);
    if (!ofRecord.contains(key)) {
      differences.add("the index %s holds %s, which no record has", key.keyspace(), key.parts());
    } else if (key.keyspace().parts().contains(Keyspace.Part.ID)
        && !snapshot.entities().has(key.entity())) {
      reportMissing(StoreKey.allOf(EntitySummary.unknown(key.entity())).get(0));
    } else {
      reportMissing(ofRecord.get(0));
    }
  }

  private void reportMissing(StoreKey key) {
    differences.add("the index %s lacks %s", key.keyspace(), key.parts());
  }

  private Stream<StoreKey> expected() {
    return Stream.concat(
        keysOf(snapshot.tags(), StoreKey::allOf),
        Stream.concat(
            keysOf(snapshot.entities(), StoreKey::allOf),
            keysOf(snapshot.taggings(), StoreKey::allOf)));
  }

  private static <K, V> Stream<StoreKey> keysOf(
      SnapshotRecords<K, V> records, Function<V, List<StoreKey>> keys) {
    return records
        .all()
        .filter(record -> !records.hasChanged(records.keyOf(record)))
        .flatMap(record -> keys.apply(record).stream());
  }

  private Stream<StoreKey> found() {
    return indexes.keys().filter(key -> !hasChanged(key));
  }

  private boolean hasChanged(StoreKey key) {
    List<Keyspace.Part> parts = key.keyspace().parts();
    if (parts.contains(Keyspace.Part.TAGGER)) {
      return snapshot.taggings().hasChanged(key.tagging());
    }
    return parts.contains(Keyspace.Part.ID)
        ? snapshot.entities().hasChanged(key.entity())
        : snapshot.tags().hasChanged(key.tag());
  }

  private List<StoreKey> keysOfStoredRecord(StoreKey key) {
    List<Keyspace.Part> parts = key.keyspace().parts();
    Stream<List<StoreKey>> keys;
    if (parts.contains(Keyspace.Part.TAGGER)) {
      keys = tenant.taggings(List.of(key.tagging())).stream().map(StoreKey::allOf);
    } else if (parts.contains(Keyspace.Part.ID)) {
      keys = tenant.entities(List.of(key.entity())).stream().map(StoreKey::allOf);
    } else {
      keys = tenant.tags(List.of(key.tag())).stream().map(StoreKey::allOf);
    }
    return keys.findFirst().orElse(List.of());
  }
}
