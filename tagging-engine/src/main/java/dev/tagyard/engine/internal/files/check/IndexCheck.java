package dev.tagyard.engine.internal.files.check;

import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.engine.internal.files.Streams;
import dev.tagyard.engine.internal.files.snapshot.SnapshotRecords;
import dev.tagyard.engine.internal.files.snapshot.Spool;
import dev.tagyard.engine.internal.files.snapshot.StoredTenant;
import dev.tagyard.engine.internal.files.snapshot.TenantSnapshot;
import dev.tagyard.port.Scan;
import dev.tagyard.port.ScanKey;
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
    Spool.Table<ScanKey> unmatched = StoredIndexes.keyTable(spool);
    Spool.Table<ScanKey> seen = StoredIndexes.keyTable(spool);
    expected()
        .filter(diff::mayDiffer)
        .forEach(key -> unmatched.put(StoredIndexes.keyParts(key), key));
    for (ScanKey key : Streams.each(found().filter(diff::mayDiffer))) {
      List<String> parts = StoredIndexes.keyParts(key);
      if (seen.has(parts)) {
        differences.add("the index %s repeats %s", key.scan(), key.parts());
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
  private void reportUnexpected(ScanKey key) {
    List<ScanKey> ofRecord = keysOfStoredRecord(key);
    if (!ofRecord.contains(key)) {
      differences.add("the index %s holds %s, which no record has", key.scan(), key.parts());
    } else if (key.scan().parts().contains(Scan.Part.ID)
        && !snapshot.entities().has(key.entity())) {
      reportMissing(ScanKey.allOf(EntitySummary.unknown(key.entity())).get(0));
    } else {
      reportMissing(ofRecord.get(0));
    }
  }

  private void reportMissing(ScanKey key) {
    differences.add("the index %s lacks %s", key.scan(), key.parts());
  }

  private Stream<ScanKey> expected() {
    return Stream.concat(
        keysOf(snapshot.tags(), ScanKey::allOf),
        Stream.concat(
            keysOf(snapshot.entities(), ScanKey::allOf),
            keysOf(snapshot.taggings(), ScanKey::allOf)));
  }

  private static <K, V> Stream<ScanKey> keysOf(
      SnapshotRecords<K, V> records, Function<V, List<ScanKey>> keys) {
    return records
        .all()
        .filter(record -> !records.hasChanged(records.keyOf(record)))
        .flatMap(record -> keys.apply(record).stream());
  }

  private Stream<ScanKey> found() {
    return indexes.keys().filter(key -> !hasChanged(key));
  }

  private boolean hasChanged(ScanKey key) {
    List<Scan.Part> parts = key.scan().parts();
    if (parts.contains(Scan.Part.TAGGER)) {
      return snapshot.taggings().hasChanged(key.tagging());
    }
    return parts.contains(Scan.Part.ID)
        ? snapshot.entities().hasChanged(key.entity())
        : snapshot.tags().hasChanged(key.tag());
  }

  private List<ScanKey> keysOfStoredRecord(ScanKey key) {
    List<Scan.Part> parts = key.scan().parts();
    Stream<List<ScanKey>> keys;
    if (parts.contains(Scan.Part.TAGGER)) {
      keys = tenant.taggings(List.of(key.tagging())).stream().map(ScanKey::allOf);
    } else if (parts.contains(Scan.Part.ID)) {
      keys = tenant.entities(List.of(key.entity())).stream().map(ScanKey::allOf);
    } else {
      keys = tenant.tags(List.of(key.tag())).stream().map(ScanKey::allOf);
    }
    return keys.findFirst().orElse(List.of());
  }
}
