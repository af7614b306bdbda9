package dev.tagyard.engine.internal.query;

import dev.tagyard.domain.Order;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.search.Scope;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.engine.internal.query.scan.Axis;
import dev.tagyard.engine.internal.query.scan.Effort;
import dev.tagyard.engine.internal.query.scan.Merge;
import dev.tagyard.engine.internal.query.scan.ScanSource;
import dev.tagyard.engine.internal.query.scan.Source;
import dev.tagyard.engine.internal.query.scan.Walk;
import dev.tagyard.engine.internal.query.selection.Selection;
import dev.tagyard.engine.internal.query.selection.Slice;
import dev.tagyard.port.Bound;
import dev.tagyard.port.Range;
import dev.tagyard.port.Scan;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The entities that a selection takes, from the store's scans. */
final class EntityWalks {
  private final Selection selection;
  private final Scope scope;
  private final Axis axis;
  private final Effort effort;

  EntityWalks(Selection selection, Order order, Effort effort) {
    this.selection = selection;
    this.scope = selection.scope();
    this.axis = Axis.of(order, Scan.Part.TYPE, Scan.Part.ID);
    this.effort = effort;
  }

  /** Just the entities, which for most selections needs no record. */
  Walk<EntityRef> entities(@Nullable Bound from) {
    if (selection.only() == null && scope.entities().isEmpty()) {
      return Walk.mapping(merge(from), EntityWalks::entityOf);
    }
    return new Walk<>(
        merge(from),
        members -> verified(members).thenApply(kept -> kept.stream().map(Kept::entity).toList()));
  }

  /** The entities with their kept tags. */
  Walk<Kept> withTags() {
    return new Walk<>(merge(null), this::verified);
  }

  private CompletableFuture<List<Kept>> verified(List<List<String>> members) {
    return Kept.read(effort, members.stream().map(EntityWalks::entityOf).toList(), scope.taggers())
        .thenApply(
            all ->
                all.stream()
                    .filter(kept -> !kept.tags().isEmpty() && kept.satisfies(selection))
                    .toList());
  }

  private Merge merge(@Nullable Bound from) {
    return new Merge(axis, scope.entities().isEmpty() ? scanned() : listed(), from, effort);
  }

  /** Listed entities are few, so each is read and judged whole. */
  private Source listed() {
    return axis.listed(scope.entities().stream().filter(scope::keeps).map(Slice::keyOf).toList());
  }

  private Source scanned() {
    List<Source> needed = new ArrayList<>();
    needed.add(Source.satisfying(axis, selection.condition(), this::withTag));
    if (!scope.types().isEmpty()) {
      needed.add(axis.listed(scope.types().stream().map(type -> List.of(type.value())).toList()));
    }
    List<ScanSource> byTagger =
        scope.taggers().stream()
            .map(tagger -> axis.scan(Range.of(Scan.BY_TAGGER, tagger.id())))
            .toList();
    if (byTagger.size() > 1) {
      needed.add(
          selection.required() > 0 ? Source.all(axis, byTagger) : Source.any(axis, byTagger));
    } else if (selection.holdsWithoutTags()) {
      needed.add(byTagger.isEmpty() ? axis.scan(Range.of(Scan.TAGGED_ENTITIES)) : byTagger.get(0));
    }
    return Source.all(axis, needed);
  }

  private Source withTag(TagRef id) {
    List<Tagger> taggers = scope.taggers();
    if (taggers.size() == 1) {
      return axis.scan(Range.of(Scan.TAGGERS_OF_TAG, id.toString(), taggers.get(0).id()));
    }
    ScanSource all = axis.scan(Range.of(Scan.ENTITIES_OF_TAG, id.toString()));
    return taggers.isEmpty() ? all : all.keeping(key -> scope.keeps(key.tagger()));
  }

  private static EntityRef entityOf(List<String> member) {
    return EntityRef.of(member.get(0), member.get(1));
  }
}
