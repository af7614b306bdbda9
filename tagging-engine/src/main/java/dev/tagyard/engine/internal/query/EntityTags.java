package dev.tagyard.engine.internal.query;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.search.RankedEntity;
import dev.tagyard.domain.search.Scope;
import dev.tagyard.domain.search.TimeRange;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.engine.internal.query.scan.StoreReader;
import dev.tagyard.engine.internal.query.selection.EntityScore;
import dev.tagyard.engine.internal.query.selection.Selection;
import dev.tagyard.engine.internal.query.selection.Slice;
import dev.tagyard.engine.internal.support.Pager;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.port.Bound;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;

/** An entity's active tags, counting only taggings by the taggers in a question's scope. */
final class EntityTags {
  private static final int BLOCK = 256;

  private final EntityRef entity;
  private final Map<TagId, Integer> taggings = new HashMap<>();
  private final Map<Tagger, Set<TagId>> tagsByTagger = new HashMap<>();
  private final Map<TagId, Long> latest = new HashMap<>();
  private boolean hasState;

  private EntityTags(EntityRef entity) {
    this.entity = entity;
  }

  /** Reads the tags of each entity, in the given order. An empty list of taggers means all. */
  static CompletableFuture<List<EntityTags>> read(
      StoreReader reader, List<EntityRef> entities, List<Tagger> taggers) {
    List<EntityTags> all = entities.stream().map(EntityTags::new).toList();
    NavigableMap<EntityRef, EntityTags> byEntity = new TreeMap<>();
    all.forEach(entityTags -> byEntity.put(entityTags.entity, entityTags));
    if (all.isEmpty()) {
      return completedFuture(all);
    }
    CompletableFuture<?> reading =
        taggers.isEmpty()
            ? readSummaries(reader, byEntity)
            : readTaggers(reader, taggers, byEntity);
    return reading.thenApply(done -> all);
  }

  /**
   * The same for the taggings that were applied in a time, with when. It reads every tagging of
   * each entity.
   */
  static CompletableFuture<List<EntityTags>> readTimed(
      StoreReader reader, List<EntityRef> entities, List<Tagger> taggers, TimeRange applied) {
    Map<EntityRef, EntityTags> all = new LinkedHashMap<>();
    entities.forEach(entity -> all.put(entity, new EntityTags(entity)));
    var taggings = new TaggingsOfEntities(reader, new Scope(List.of(), taggers, entities));
    return reader
        .entities(entities)
        .thenAccept(
            summaries ->
                summaries.forEach(
                    summary ->
                        requireNonNull(all.get(summary.entity())).hasState =
                            summary.state() != null))
        .thenCompose(
            done ->
                taggings.forEachActive(
                    (key, appliedAt) -> {
                      if (applied.contains(appliedAt)) {
                        EntityTags entityTags = requireNonNull(all.get(key.entity()));
                        entityTags.set(key.tagger(), key.tag(), true);
                        entityTags.latest.merge(key.tag(), appliedAt.toEpochMilli(), Math::max);
                      }
                    }))
        .thenApply(done -> List.copyOf(all.values()));
  }

  EntityRef entity() {
    return entity;
  }

  Set<TagId> tags() {
    return taggings.keySet();
  }

  /** How many taggings each tag has. */
  Map<TagId, Integer> taggings() {
    return taggings;
  }

  boolean isCandidate(Selection selection) {
    return !taggings.isEmpty() || (hasState && selection.includesUntagged());
  }

  /** To rank by time, it must have been read with {@link #readTimed}. */
  long score(Selection selection, RankedEntity.By by) {
    var score = new EntityScore(by);
    taggings.forEach(
        (tag, count) -> score.add(selection.wants(tag), count, latest.getOrDefault(tag, 0L)));
    return score.take();
  }

  boolean satisfies(Selection selection) {
    return selection.admits(tags(), tagsByTagger.size());
  }

  private static CompletableFuture<Void> readSummaries(
      StoreReader reader, Map<EntityRef, EntityTags> byEntity) {
    return reader
        .entities(byEntity.keySet())
        .thenAccept(
            summaries -> {
              for (EntitySummary summary : summaries) {
                EntityTags entityTags = requireNonNull(byEntity.get(summary.entity()));
                entityTags.hasState = summary.state() != null;
                summary
                    .activeTags()
                    .forEach(tag -> entityTags.taggings.put(tag, summary.tally(tag).active()));
              }
            });
  }

  private static CompletableFuture<Void> readTaggers(
      StoreReader reader, List<Tagger> taggers, NavigableMap<EntityRef, EntityTags> byEntity) {
    var writes = new ConcurrentWrites(reader, byEntity.keySet());
    return Futures.forEach(taggers, tagger -> readTagger(reader, tagger, byEntity))
        .thenCompose(done -> writes.read())
        .thenAccept(
            changes ->
                changes.forEach(
                    (key, tagging) -> {
                      if (taggers.contains(key.tagger())) {
                        requireNonNull(byEntity.get(key.entity()))
                            .set(
                                key.tagger(),
                                key.tag(),
                                tagging.filter(Tagging::isActive).isPresent());
                      }
                    }));
  }

  private void set(Tagger tagger, TagId tag, boolean active) {
    Set<TagId> theirs = tagsByTagger.computeIfAbsent(tagger, unused -> new HashSet<>());
    if (active ? theirs.add(tag) : theirs.remove(tag)) {
      taggings.merge(tag, active ? 1 : -1, Integer::sum);
      taggings.remove(tag, 0);
    }
    if (theirs.isEmpty()) {
      tagsByTagger.remove(tagger);
    }
  }

  /** Reads the tagger's taggings from the first entity to the last, seeking past other entities. */
  private static CompletableFuture<?> readTagger(
      StoreReader reader, Tagger tagger, NavigableMap<EntityRef, EntityTags> byEntity) {
    Range range =
        Range.of(Keyspace.BY_TAGGER, tagger.id())
            .low(at(byEntity.firstKey()))
            .high(at(byEntity.lastKey()))
            .limit(BLOCK);
    return Pager.<StoreKey>walk(
        BLOCK,
        last -> reader.scan(last == null ? range : resume(range, last, byEntity)),
        keys -> {
          for (StoreKey key : keys) {
            EntityTags entityTags = byEntity.get(key.entity());
            if (entityTags != null) {
              entityTags.set(tagger, key.tag(), true);
            }
          }
          return completedFuture(true);
        });
  }

  private static Range resume(
      Range range, StoreKey last, NavigableMap<EntityRef, EntityTags> byEntity) {
    EntityRef next = requireNonNull(byEntity.ceilingKey(last.entity()));
    return next.equals(last.entity()) ? range.after(last) : range.low(at(next));
  }

  private static Bound at(EntityRef entity) {
    return new Bound(Slice.keyOf(entity), true);
  }
}
