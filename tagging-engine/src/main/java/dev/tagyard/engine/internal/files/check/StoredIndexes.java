package dev.tagyard.engine.internal.files.check;

import static java.util.stream.Collectors.toSet;

import dev.tagyard.api.json.EventJson;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.engine.internal.files.Streams;
import dev.tagyard.engine.internal.files.snapshot.Spool;
import dev.tagyard.engine.internal.files.snapshot.StoredTenant;
import dev.tagyard.engine.internal.files.snapshot.TenantSnapshot;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Reads the store's index entries for every tag, entity and tagger in a snapshot. The entries of a
 * record that changed meanwhile may be from any of its versions.
 */
final class StoredIndexes {
  private static final int PAGE = 500;

  private final StoredTenant tenant;
  private final Spool.Table<StoreKey> keys;
  private final Spool.Table<TagId> unreachable;
  private long count;

  private StoredIndexes(StoredTenant tenant, Spool spool) {
    this.tenant = tenant;
    this.keys = keyTable(spool);
    this.unreachable = spool.textTable(TagId::new);
  }

  static StoredIndexes read(StoredTenant tenant, TenantSnapshot snapshot, Spool spool) {
    var indexes = new StoredIndexes(tenant, spool);
    Spool.Table<String> taggers = spool.textTable(id -> id);
    snapshot
        .taggings()
        .all()
        .map(it -> it.tagger().id())
        .forEach(id -> taggers.put(List.of(id), id));
    Set<TagId> systemTags = tenant.systemTags().keySet();
    for (Keyspace keyspace : Keyspace.OF_RECORDS) {
      Stream<Range> partitions =
          keyspace.partitionParts() == 0
              ? Stream.of(Range.of(keyspace))
              : switch (keyspace.parts().get(0)) {
                case TAG ->
                    Stream.concat(snapshot.tags().all().map(Tag::id), systemTags.stream())
                        .map(tag -> Range.of(keyspace, tag.value()));
                case TYPE ->
                    snapshot
                        .entities()
                        .all()
                        .map(
                            it -> Range.of(keyspace, it.entity().type().value(), it.entity().id()));
                case TAGGER -> taggers.values().map(tagger -> Range.of(keyspace, tagger));
                default -> throw new IllegalStateException(keyspace + " has an unknown partition");
              };
      Streams.chunks(partitions.map(range -> range.limit(PAGE)), StoredTenant.FAN_OUT)
          .forEach(indexes::readAll);
    }
    Streams.chunks(snapshot.tags().all(), PAGE).forEach(indexes::lookUpNames);
    return indexes;
  }

  static Spool.Table<StoreKey> keyTable(Spool spool) {
    return spool.table(
        StoredIndexes::keyParts,
        texts ->
            new StoreKey(
                Keyspace.OF_RECORDS.get(Integer.parseInt(texts.get(0))),
                texts.subList(1, texts.size())));
  }

  static List<String> keyParts(StoreKey key) {
    List<String> texts =
        new ArrayList<>(List.of(Integer.toString(Keyspace.OF_RECORDS.indexOf(key.keyspace()))));
    texts.addAll(key.parts());
    return texts;
  }

  Stream<StoreKey> keys() {
    return keys.values();
  }

  /** The tags that were not found by their names. */
  Stream<TagId> unreachable() {
    return unreachable.values();
  }

  private void readAll(List<Range> ranges) {
    List<List<StoreKey>> pages = tenant.firstPages(ranges);
    for (int i = 0; i < ranges.size(); i++) {
      tenant
          .scanOn(ranges.get(i), pages.get(i))
          .flatMap(List::stream)
          .forEach(key -> keys.put(List.of(EventJson.sequence(count++)), key));
    }
  }

  private void lookUpNames(List<Tag> tags) {
    Set<TagId> found =
        tenant.tagsNamed(tags.stream().map(Tag::name).toList()).stream()
            .map(Tag::id)
            .collect(toSet());
    tags.stream()
        .map(Tag::id)
        .filter(id -> !found.contains(id))
        .forEach(id -> unreachable.put(List.of(id.value()), id));
  }
}
