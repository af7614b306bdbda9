package dev.tagyard.engine.internal.check;

import dev.tagyard.domain.Order;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.engine.internal.walk.StoredTenant;
import dev.tagyard.port.Bound;
import dev.tagyard.port.Range;
import dev.tagyard.port.ScanKey;
import java.util.List;
import java.util.stream.Stream;

/** Looks into single keys, to name the difference that a {@link KeyBalance} has shown. */
final class KeyInquiry {
  private final StoredTenant tenant;
  private final Differences differences;
  private final KeyBalance balance;

  KeyInquiry(StoredTenant tenant, Differences differences, KeyBalance balance) {
    this.tenant = tenant;
    this.differences = differences;
    this.balance = balance;
  }

  /** Takes a key that a record should have. */
  void expected(ScanKey key) {
    if (isWorthAsking(key)) {
      requireStored(key);
    }
  }

  /** Takes a key that a scan holds. */
  void found(ScanKey key) {
    if (!isWorthAsking(key)) {
      return;
    }
    List<ScanKey> ofRecord = keysOfRecord(key);
    if (!ofRecord.contains(key)) {
      differences.add("the index %s holds %s, which no record has", nameOf(key), key.parts());
      return;
    }
    // Its record may have been passed over, for lack of the key by which records are found.
    switch (key.scan()) {
      case NAMES, ALIASES, ENTITIES, TAGGED_ENTITIES -> requireStored(ofRecord.get(0));
      default -> {
        requireStored(ofRecord.get(0));
        requireStored(ScanKey.allOf(EntitySummary.unknown(key.entity())).get(0));
      }
    }
  }

  private boolean isWorthAsking(ScanKey key) {
    return !differences.isFull() && balance.suspects(key);
  }

  private List<ScanKey> keysOfRecord(ScanKey key) {
    Stream<List<ScanKey>> keys =
        switch (key.scan()) {
          case NAMES, ALIASES -> tenant.tags(List.of(key.tag())).stream().map(ScanKey::allOf);
          case ENTITIES, TAGGED_ENTITIES ->
              tenant.entities(List.of(key.entity())).stream().map(ScanKey::allOf);
          default -> tenant.taggings(List.of(key.tagging())).stream().map(ScanKey::allOf);
        };
    return keys.findFirst().orElse(List.of());
  }

  private void requireStored(ScanKey key) {
    int fixed = key.scan().partitionParts();
    List<String> parts = key.parts();
    var from = new Bound(parts.subList(fixed, parts.size()), true);
    var range = new Range(key.scan(), parts.subList(0, fixed), from, null, Order.ASC, 1);
    if (!tenant.firstPage(range).contains(key)) {
      differences.add("the index %s lacks %s", nameOf(key), parts);
    }
  }

  private static String nameOf(ScanKey key) {
    return Words.of(key.scan());
  }
}
