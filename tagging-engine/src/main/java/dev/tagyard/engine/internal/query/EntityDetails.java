package dev.tagyard.engine.internal.query;

import dev.tagyard.domain.Limits;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagBrief;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.DetailedEntity;
import dev.tagyard.domain.tagging.Entity;
import dev.tagyard.domain.tagging.NamedTagging;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import dev.tagyard.engine.internal.query.scan.StoreReader;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.memory.Footprint;
import dev.tagyard.engine.internal.write.settle.SettledReads;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads entities together with their first taggings. */
final class EntityDetails {
  private static final int ENTITIES_AT_ONCE = 16;
  private static final int TRIES = 3;

  private final QueryContext context;
  private final SettledReads reads;

  EntityDetails(QueryContext context, SettledReads reads) {
    this.context = context;
    this.reads = reads;
  }

  /** In the order asked. */
  CompletableFuture<List<DetailedEntity>> of(List<EntityRef> entities) {
    List<DetailedEntity> all = new ArrayList<>();
    List<Integer> starts =
        IntStream.iterate(0, i -> i < entities.size(), i -> i + ENTITIES_AT_ONCE).boxed().toList();
    StoreReader reader = context.reader();
    return Futures.forEach(
            starts,
            start ->
                read(
                        reader,
                        entities.subList(
                            start, Math.min(entities.size(), start + ENTITIES_AT_ONCE)),
                        TRIES)
                    .thenAccept(all::addAll))
        .thenApply(done -> all);
  }

  /**
   * If a write overlaps every try, the taggings are still those of one moment, just after the
   * entity's.
   */
  private CompletableFuture<List<DetailedEntity>> read(
      StoreReader reader, List<EntityRef> refs, int tries) {
    var writes = new ConcurrentWrites(reader, refs);
    return reads
        .entities(context.tenant(), refs)
        .thenCompose(
            entities ->
                firstTaggings(reader, refs)
                    .thenCompose(
                        taggings ->
                            writes
                                .read()
                                .thenCompose(
                                    changes -> {
                                      if (!changes.isEmpty() && tries > 1) {
                                        return read(reader, refs, tries - 1);
                                      }
                                      changes.forEach(
                                          (key, tagging) ->
                                              taggings.compute(
                                                  key, (same, old) -> tagging.orElse(null)));
                                      return named(entities, taggings.values());
                                    })));
  }

  private static CompletableFuture<SortedMap<TaggingKey, Tagging>> firstTaggings(
      StoreReader reader, List<EntityRef> refs) {
    return Futures.all(
            refs.stream()
                .map(
                    ref ->
                        reader.scan(
                            Range.of(Keyspace.OF_ENTITY, ref.type().value(), ref.id())
                                .limit(Limits.TAGGINGS_PER_EXPANSION + 1)))
                .toList())
        .thenCompose(
            pages ->
                reader.taggings(
                    pages.stream().flatMap(List::stream).map(StoreKey::tagging).toList()))
        .thenApply(
            found ->
                new TreeMap<>(
                    found.stream().collect(Collectors.toMap(Tagging::key, tagging -> tagging))));
  }

  private CompletableFuture<List<DetailedEntity>> named(
      List<Entity> entities, Collection<Tagging> taggings) {
    context.hold(Footprint.sum(taggings, Footprint::of) + Footprint.sum(entities, Footprint::of));
    Map<EntityRef, List<Tagging>> byEntity =
        taggings.stream().collect(Collectors.groupingBy(Tagging::entity));
    return context
        .tags(taggings.stream().map(Tagging::tag).toList())
        .thenApply(
            tags ->
                entities.stream()
                    .map(
                        entity ->
                            detailed(entity, byEntity.getOrDefault(entity.ref(), List.of()), tags))
                    .toList());
  }

  private static DetailedEntity detailed(
      Entity entity, List<Tagging> taggings, Map<TagRef, Tag> tags) {
    List<NamedTagging> named =
        taggings.stream()
            .limit(Limits.TAGGINGS_PER_EXPANSION)
            .flatMap(
                tagging ->
                    Stream.ofNullable(tags.get(tagging.tag()))
                        .map(tag -> new NamedTagging(tagging, TagBrief.of(tag))))
            .sorted(Comparator.comparing(each -> each.tag().name()))
            .toList();
    return new DetailedEntity(entity, named, taggings.size() > Limits.TAGGINGS_PER_EXPANSION);
  }
}
