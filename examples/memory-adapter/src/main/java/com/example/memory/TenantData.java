package com.example.memory;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.Order;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import dev.tagyard.port.Changes;
import dev.tagyard.port.Commit;
import dev.tagyard.port.Document;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.FlatKeys;
import dev.tagyard.port.Head;
import dev.tagyard.port.Range;
import dev.tagyard.port.Scan;
import dev.tagyard.port.ScanKey;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** One tenant's records, and the indexes that {@link Changes} derives from them. */
final class TenantData {
  Head head = Head.EMPTY;
  long floor;
  final Map<TagId, Tag> tags = new HashMap<>();
  final Map<TagName, TagId> names = new HashMap<>();
  final Map<TagId, TagCounts> counts = new HashMap<>();
  final Map<EntityRef, EntitySummary> entities = new HashMap<>();
  final Map<TaggingKey, Tagging> taggings = new HashMap<>();
  final NavigableMap<Long, Envelope> log = new TreeMap<>();
  private final Map<String, NavigableMap<String, Document>> documents = new HashMap<>();
  private final Map<Scan, NavigableMap<String, ScanKey>> scans = new EnumMap<>(Scan.class);

  void apply(Commit commit) {
    Changes changes = commit.changes();
    changes.tags().forEach(change -> put(tags, change.latest().id(), change));
    changes.entities().forEach(change -> put(entities, change.latest().entity(), change));
    changes.taggings().forEach(change -> put(taggings, change.latest().key(), change));
    changes.documents().forEach(this::putDocument);
    changes.nameOwners().forEach((name, change) -> put(names, name, change));
    changes.countDeltas().forEach(this::addToCount);
    for (Change<ScanKey> change : changes.scanKeys()) {
      put(keys(change.latest().scan()), FlatKeys.join(change.latest().parts()), change);
    }
    commit.events().forEach(event -> log.put(event.sequence(), event));
    head = commit.next();
  }

  NavigableMap<String, Document> documents(String kind) {
    return documents.computeIfAbsent(kind, unused -> new TreeMap<>(Text::compare));
  }

  void putDocument(Change<Document> change) {
    put(documents(change.latest().kind()), change.latest().id(), change);
  }

  List<ScanKey> scan(Range range) {
    String low = FlatKeys.lowest(range.prefix(), range.low()).orElse("");
    Optional<String> high = FlatKeys.beyond(range.prefix(), range.high());
    if (high.isPresent() && Text.compare(low, high.get()) >= 0) {
      return List.of();
    }
    NavigableMap<String, ScanKey> tail = keys(range.scan()).tailMap(low, true);
    NavigableMap<String, ScanKey> within = high.map(end -> tail.headMap(end, false)).orElse(tail);
    return (range.order() == Order.ASC ? within : within.descendingMap())
        .values().stream().limit(range.limit()).toList();
  }

  private NavigableMap<String, ScanKey> keys(Scan scan) {
    return scans.computeIfAbsent(scan, unused -> new TreeMap<>(Text::compare));
  }

  private void addToCount(TagId tag, TagCounts delta) {
    counts.merge(tag, delta, TagCounts::plus);
    counts.remove(tag, TagCounts.ZERO);
  }

  private static <K, V> void put(Map<K, V> records, K key, Change<V> change) {
    records.compute(key, (unused, old) -> change.after());
  }
}
