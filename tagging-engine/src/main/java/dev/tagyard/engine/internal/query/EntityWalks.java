package dev.tagyard.engine.internal.query;

import dev.tagyard.domain.Order;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.search.Scope;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.engine.internal.query.scan.KeyOrder;
import dev.tagyard.engine.internal.query.scan.LeapfrogMerge;
import dev.tagyard.engine.internal.query.scan.ScanSource;
import dev.tagyard.engine.internal.query.scan.Source;
import dev.tagyard.engine.internal.query.scan.StoreReader;
import dev.tagyard.engine.internal.query.scan.Walk;
import dev.tagyard.engine.internal.query.selection.Selection;
import dev.tagyard.engine.internal.query.selection.Slice;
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
    if (selection.only() == null && scope.entities().isEmpty()) {
      return Walk.mapping(merge(from), EntityWalks::entityOf);
    }
    return new Walk<>(
        merge(from),
        members ->
            verified(members)
                .thenApply(entityTags -> entityTags.stream().map(EntityTags::entity).toList()));
  }

  /** Walks the matching entities, with their tags in scope. */
  Walk<EntityTags> withTags() {
    return new Walk<>(merge(null), this::verified);
  }

  private CompletableFuture<List<EntityTags>> verified(List<List<String>> members) {
    return EntityTags.read(
            reader, members.stream().map(EntityWalks::entityOf).toList(), scope.taggers())
        .thenApply(
            all ->
                all.stream()
                    .filter(
                        entityTags ->
                            !entityTags.tags().isEmpty() && entityTags.satisfies(selection))
                    .toList());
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
    needed.add(Source.satisfying(keyOrder, selection.condition(), this::withTag));
    if (!scope.types().isEmpty()) {
      needed.add(
          keyOrder.listed(scope.types().stream().map(type -> List.of(type.value())).toList()));
    }
    List<ScanSource> byTagger =
        scope.taggers().stream()
            .map(tagger -> keyOrder.scan(Range.of(Keyspace.BY_TAGGER, tagger.id())))
            .toList();
    if (!byTagger.isEmpty()) {
      needed.add(
          selection.required() > 0
              ? Source.all(keyOrder, byTagger)
              : Source.any(keyOrder, byTagger));
    } else if (selection.holdsWithoutTags()) {
      needed.add(keyOrder.scan(Range.of(Keyspace.TAGGED_ENTITIES)));
    }
    return Source.all(keyOrder, needed);
  }

  private Source withTag(TagRef id) {
    List<Tagger> taggers = scope.taggers();
    ScanSource all = keyOrder.scan(Range.of(Keyspace.ENTITIES_OF_TAG, id.toString()));
    return taggers.isEmpty() ? all : all.keeping(key -> scope.keeps(key.tagger()));
  }

  private static EntityRef entityOf(List<String> member) {
    return EntityRef.of(member.get(0), member.get(1));
  }
}
