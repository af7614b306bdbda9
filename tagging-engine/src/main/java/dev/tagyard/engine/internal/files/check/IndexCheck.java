package dev.tagyard.engine.internal.files.check;

import dev.tagyard.domain.Words;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.engine.internal.files.snapshot.Pages;
import dev.tagyard.engine.internal.files.snapshot.Records;
import dev.tagyard.engine.internal.files.snapshot.Spool;
import dev.tagyard.engine.internal.files.snapshot.StoredTenant;
import dev.tagyard.engine.internal.files.snapshot.TenantSnapshot;
import dev.tagyard.port.Scan;
import dev.tagyard.port.ScanKey;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Compares the stored indexes with the keys of the records that stood still while they were read.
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

    var balance = new KeyBalance();
    expected().forEach(balance::expect);
    found().forEach(balance::find);
    if (!balance.isEven()) {
      nameDifferences(balance, spool);
    }
  }

  private void nameDifferences(KeyBalance balance, Spool spool) {
    Spool.Table<ScanKey> unmatched = StoredIndexes.keyTable(spool);
    Spool.Table<ScanKey> seen = StoredIndexes.keyTable(spool);
    expected()
        .filter(balance::suspects)
        .forEach(key -> unmatched.put(StoredIndexes.spell(key), key));
    for (ScanKey key : Pages.each(found().filter(balance::suspects))) {
      List<String> spelled = StoredIndexes.spell(key);
      if (seen.has(spelled)) {
        differences.add("the index %s repeats %s", Words.of(key.scan()), key.parts());
      } else if (!unmatched.has(spelled) && !differences.isFull()) {
        nameStray(key);
      }
      seen.put(spelled, key);
      unmatched.remove(spelled);
    }
    unmatched.values().forEach(this::nameLacking);
  }

  /** Its record is gone, or was passed over for lack of the key by which records are found. */
  private void nameStray(ScanKey key) {
    List<ScanKey> ofRecord = keysOfStoredRecord(key);
    if (!ofRecord.contains(key)) {
      differences.add(
          "the index %s holds %s, which no record has", Words.of(key.scan()), key.parts());
    } else if (key.scan().parts().contains(Scan.Part.ID)
        && !snapshot.entities().has(key.entity())) {
      nameLacking(ScanKey.allOf(EntitySummary.unknown(key.entity())).get(0));
    } else {
      nameLacking(ofRecord.get(0));
    }
  }

  private void nameLacking(ScanKey key) {
    differences.add("the index %s lacks %s", Words.of(key.scan()), key.parts());
  }

  private Stream<ScanKey> expected() {
    return Stream.concat(
        keysOf(snapshot.tags(), ScanKey::allOf),
        Stream.concat(
            keysOf(snapshot.entities(), ScanKey::allOf),
            keysOf(snapshot.taggings(), ScanKey::allOf)));
  }

  private static <K, V> Stream<ScanKey> keysOf(
      Records<K, V> records, Function<V, List<ScanKey>> keys) {
    return records
        .all()
        .filter(record -> !records.hasChanged(records.keyOf(record)))
        .flatMap(record -> keys.apply(record).stream());
  }

  private Stream<ScanKey> found() {
    return indexes.keys().filter(key -> !hasChanged(key));
  }

  private boolean hasChanged(ScanKey key) {
    return switch (key.scan()) {
      case NAMES, ALIASES -> snapshot.tags().hasChanged(key.tag());
      case ENTITIES, TAGGED_ENTITIES -> snapshot.entities().hasChanged(key.entity());
      default -> snapshot.taggings().hasChanged(key.tagging());
    };
  }

  private List<ScanKey> keysOfStoredRecord(ScanKey key) {
    Stream<List<ScanKey>> keys =
        switch (key.scan()) {
          case NAMES, ALIASES -> tenant.tags(List.of(key.tag())).stream().map(ScanKey::allOf);
          case ENTITIES, TAGGED_ENTITIES ->
              tenant.entities(List.of(key.entity())).stream().map(ScanKey::allOf);
          default -> tenant.taggings(List.of(key.tagging())).stream().map(ScanKey::allOf);
        };
    return keys.findFirst().orElse(List.of());
  }
}
