package dev.tagyard.engine.internal.query;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.engine.internal.query.scan.Effort;
import dev.tagyard.engine.internal.query.selection.Selection;
import dev.tagyard.engine.internal.query.selection.Slice;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.port.Bound;
import dev.tagyard.port.Range;
import dev.tagyard.port.Scan;
import dev.tagyard.port.ScanKey;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;

/** An entity's active taggings, as far as they are by the taggers that a question keeps. */
final class Kept {
  private static final int BLOCK = 256;

  private final EntityRef entity;
  private final Map<TagId, Integer> taggings = new HashMap<>();
  private final Map<Tagger, Set<TagId>> tagsByTagger = new HashMap<>();

  private Kept(EntityRef entity) {
    this.entity = entity;
  }

  /** One for each entity, in the same order. With no taggers, it keeps everyone's taggings. */
  static CompletableFuture<List<Kept>> read(
      Effort effort, List<EntityRef> entities, List<Tagger> taggers) {
    List<Kept> all = entities.stream().map(Kept::new).toList();
    NavigableMap<EntityRef, Kept> byEntity = new TreeMap<>();
    all.forEach(kept -> byEntity.put(kept.entity, kept));
    if (all.isEmpty()) {
      return completedFuture(all);
    }
    CompletableFuture<?> reading =
        taggers.isEmpty()
            ? readSummaries(effort, byEntity)
            : readTaggers(effort, taggers, byEntity);
    return reading.thenApply(done -> all);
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

  boolean satisfies(Selection selection) {
    return selection.admits(tags(), tagsByTagger.size());
  }

  private static CompletableFuture<Void> readSummaries(
      Effort effort, Map<EntityRef, Kept> byEntity) {
    return effort
        .entities(byEntity.keySet())
        .thenAccept(
            summaries -> {
              for (EntitySummary summary : summaries) {
                Kept kept = requireNonNull(byEntity.get(summary.entity()));
                summary
                    .activeTags()
                    .forEach(tag -> kept.taggings.put(tag, summary.tally(tag).active()));
              }
            });
  }

  private static CompletableFuture<Void> readTaggers(
      Effort effort, List<Tagger> taggers, NavigableMap<EntityRef, Kept> byEntity) {
    var writes = new OverlappingWrites(effort, byEntity.keySet());
    return Futures.iterate(
            0,
            index -> index == taggers.size(),
            index -> readTagger(effort, taggers.get(index), byEntity).thenApply(done -> index + 1))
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

  /** Reads the tagger's taggings from the first entity to the last, leaping over the gaps. */
  private static CompletableFuture<?> readTagger(
      Effort effort, Tagger tagger, NavigableMap<EntityRef, Kept> byEntity) {
    Range range =
        Range.of(Scan.BY_TAGGER, tagger.id())
            .low(at(byEntity.firstKey()))
            .high(at(byEntity.lastKey()))
            .limit(BLOCK);
    return Futures.iterate(
        Optional.of(range),
        Optional::isEmpty,
        rest ->
            effort
                .scan(rest.orElseThrow())
                .thenApply(
                    keys -> {
                      for (ScanKey key : keys) {
                        Kept kept = byEntity.get(key.entity());
                        if (kept != null) {
                          kept.set(tagger, key.tag(), true);
                        }
                      }
                      return keys.size() < BLOCK
                          ? Optional.empty()
                          : Optional.of(resume(range, keys.get(BLOCK - 1), byEntity));
                    }));
  }

  private static Range resume(Range range, ScanKey last, NavigableMap<EntityRef, Kept> byEntity) {
    EntityRef next = requireNonNull(byEntity.ceilingKey(last.entity()));
    return next.equals(last.entity()) ? range.after(last) : range.low(at(next));
  }

  private static Bound at(EntityRef entity) {
    return new Bound(Slice.keyOf(entity), true);
  }
}
