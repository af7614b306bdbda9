package dev.tagyard.engine.internal.files.snapshot;

import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.Tally;
import dev.tagyard.engine.internal.files.Streams;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Reads all of a tenant's entities and their taggings in batches of bounded size. */
final class EntityReader {
  private static final int TAGGINGS_AT_ONCE = 1_000;

  private EntityReader() {}

  static void run(
      StoredTenant tenant, Consumer<EntitySummary> entities, Consumer<Tagging> taggings) {
    for (List<StoreKey> keys :
        Streams.each(tenant.scan(Range.of(Keyspace.ENTITIES).limit(StoredTenant.FAN_OUT)))) {
      List<EntitySummary> group = new ArrayList<>();
      long size = 0;
      for (EntitySummary entity : tenant.entities(keys.stream().map(StoreKey::entity).toList())) {
        if (size + sizeOf(entity) > TAGGINGS_AT_ONCE && !group.isEmpty()) {
          readTaggings(tenant, group, taggings);
          group.clear();
          size = 0;
        }
        entities.accept(entity);
        group.add(entity);
        size += sizeOf(entity);
      }
      readTaggings(tenant, group, taggings);
    }
  }

  private static void readTaggings(
      StoredTenant tenant, List<EntitySummary> group, Consumer<Tagging> taggings) {
    List<Range> ranges = group.stream().map(EntityReader::rangeOf).toList();
    List<List<StoreKey>> pages = tenant.firstPages(ranges);
    load(tenant, pages.stream().flatMap(List::stream)).forEach(taggings);
    for (int i = 0; i < group.size(); i++) {
      List<StoreKey> page = pages.get(i);
      if (page.size() == ranges.get(i).limit()) {
        Range rest = ranges.get(i).after(page.get(page.size() - 1)).limit(TAGGINGS_AT_ONCE);
        tenant.scan(rest).forEach(more -> load(tenant, more.stream()).forEach(taggings));
      }
    }
  }

  /** Asks for one key more than the summary counts, so that a short page shows the end. */
  private static Range rangeOf(EntitySummary summary) {
    EntityRef entity = summary.entity();
    return Range.of(Keyspace.OF_ENTITY, entity.type().value(), entity.id())
        .limit((int) Math.min(sizeOf(summary) + 1, TAGGINGS_AT_ONCE));
  }

  private static long sizeOf(EntitySummary entity) {
    return Math.max(0, entity.tallies().values().stream().mapToLong(Tally::stored).sum());
  }

  private static List<Tagging> load(StoredTenant tenant, Stream<StoreKey> keys) {
    return tenant.taggings(keys.map(StoreKey::tagging).toList());
  }
}
