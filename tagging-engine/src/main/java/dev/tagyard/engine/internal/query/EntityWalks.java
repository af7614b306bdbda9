package dev.tagyard.engine.internal.query;

import dev.tagyard.domain.Order;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.search.Condition;
import dev.tagyard.domain.search.Scope;
import dev.tagyard.engine.internal.query.scan.KeyOrder;
import dev.tagyard.engine.internal.query.scan.LeapfrogMerge;
import dev.tagyard.engine.internal.query.scan.ScanSource;
import dev.tagyard.engine.internal.query.scan.Source;
import dev.tagyard.engine.internal.query.scan.StoreReader;
import dev.tagyard.engine.internal.query.scan.Walk;
import dev.tagyard.engine.internal.query.selection.Selection;
import dev.tagyard.engine.internal.query.selection.Slice;
import dev.tagyard.engine.internal.query.selection.TagSet;
import dev.tagyard.port.Bound;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Finds the entities that match a selection, by merging the store's scans. */
final class EntityWalks {
  private final Selection selection;
  private final Scope scope;
  private final KeyOrder keyOrder;
  private final StoreReader reader;

  EntityWalks(Selection selection, Order order, StoreReader reader) {
    this.selection = selection;
    this.scope = selection.scope();
    this.keyOrder = KeyOrder.of(order, Keyspace.Part.TYPE, Keyspace.Part.ID);
    this.reader = reader;
  }

  /** Walks the matching entities. Most selections need only keys for this, and no records. */
  Walk<EntityRef> entities(@Nullable Bound from) {
    if (selection.only() == null && scope.entities().isEmpty() && scansDecideCondition()) {
      return Walk.mapping(merge(from), EntityWalks::entityOf);
    }
    return new Walk<>(
        merge(from),
        members ->
            verified(members, false)
                .thenApply(entityTags -> entityTags.stream().map(EntityTags::entity).toList()));
  }

  /** Walks the matching entities, with their tags in scope. */
  Walk<EntityTags> withTags() {
    return new Walk<>(merge(null), members -> verified(members, false));
  }

  /** The same, with when those were applied. */
  Walk<EntityTags> withTimes() {
    return new Walk<>(merge(null), members -> verified(members, true));
  }

  /** Reads the tags in scope of these entities, whether or not they match. */
  CompletableFuture<List<EntityTags>> read(List<EntityRef> entities, boolean withTimes) {
    return (withTimes || selection.applied().isBounded()) && !entities.isEmpty()
        ? EntityTags.readTimed(reader, entities, scope.taggers(), selection.applied())
        : EntityTags.read(reader, entities, scope.taggers());
  }

  private CompletableFuture<List<EntityTags>> verified(
      List<List<String>> members, boolean withTimes) {
    return read(members.stream().map(EntityWalks::entityOf).toList(), withTimes)
        .thenApply(
            all ->
                all.stream()
                    .filter(
                        entityTags ->
                            entityTags.isCandidate(selection) && entityTags.satisfies(selection))
                    .toList());
  }

  /** If not, every candidate is read and tested. */
  private boolean scansDecideCondition() {
    return !selection.isWide() && !selection.applied().isBounded();
  }

  private LeapfrogMerge merge(@Nullable Bound from) {
    return new LeapfrogMerge(
        keyOrder, scope.entities().isEmpty() ? scanned() : listed(), from, reader);
  }

  /** Named entities are few, so each is a candidate, and its tags are read and tested. */
  private Source listed() {
    return keyOrder.listed(
        scope.entities().stream().filter(scope::keeps).map(Slice::keyOf).toList());
  }

  private Source scanned() {
    List<Source> needed = new ArrayList<>();
    if (scansDecideCondition()) {
      needed.add(Source.satisfying(keyOrder, selection.condition(), this::having));
    }
    if (!scope.types().isEmpty()) {
      needed.add(
          keyOrder.listed(scope.types().stream().map(type -> List.of(type.value())).toList()));
    }
    if (!scope.taggers().isEmpty()) {
      needed.add(selection.required() > 0 ? Source.all(keyOrder, byEachTagger()) : tagged());
    } else if (selection.holdsWithoutTags()) {
      needed.add(
          Source.any(
              keyOrder, List.of(tagged(), keyOrder.scan(Range.of(Keyspace.STATEFUL_ENTITIES)))));
    } else if (!scansDecideCondition()) {
      needed.add(tagged());
    }
    return Source.all(keyOrder, needed);
  }

  private Source having(Condition.Term term) {
    TagSet tags = selection.tagsOf(term);
    return tags.isAll()
        ? tagged()
        : Source.any(keyOrder, tags.ids().stream().map(this::withTag).toList());
  }

  /** The entities with a tagging by a tagger in scope. */
  private Source tagged() {
    return scope.taggers().isEmpty()
        ? keyOrder.scan(Range.of(Keyspace.TAGGED_ENTITIES))
        : Source.any(keyOrder, byEachTagger());
  }

  private List<ScanSource> byEachTagger() {
    return scope.taggers().stream()
        .map(tagger -> keyOrder.scan(Range.of(Keyspace.BY_TAGGER, tagger.id())))
        .toList();
  }

  private Source withTag(TagId id) {
    ScanSource all = keyOrder.scan(Range.of(Keyspace.ENTITIES_OF_TAG, id.value()));
    return scope.taggers().isEmpty() ? all : all.keeping(key -> scope.keeps(key.tagger()));
  }

  static EntityRef entityOf(List<String> member) {
    return EntityRef.of(member.get(0), member.get(1));
  }
}
