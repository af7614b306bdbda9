package dev.tagyard.engine.internal.files.csv;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toSet;

import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.domain.search.Scope;
import dev.tagyard.domain.search.Search;
import dev.tagyard.domain.search.TagPattern;
import dev.tagyard.domain.search.TimeRange;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.engine.internal.catalog.Catalog;
import dev.tagyard.engine.internal.files.Await;
import dev.tagyard.engine.internal.files.Streams;
import dev.tagyard.engine.internal.files.snapshot.TenantSnapshot;
import dev.tagyard.engine.internal.query.selection.Filter;
import dev.tagyard.engine.internal.query.selection.Selection;
import dev.tagyard.engine.internal.query.selection.TagDirectory;
import dev.tagyard.engine.internal.query.selection.TagMerges;
import dev.tagyard.engine.internal.support.memory.Reservation;
import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers a search from an export's snapshot, so that the file is of one moment. */
final class ExportFilter implements TagDirectory {
  private final TenantSnapshot snapshot;
  private final Search search;
  private final Instant now;
  private @Nullable EntityRef lastEntity;
  private boolean lastMatched;

  ExportFilter(TenantSnapshot snapshot, Search search, Instant now) {
    this.snapshot = snapshot;
    this.search = search;
    this.now = now;
  }

  /** The taggings in scope, of any status, of the entities that match. */
  Stream<Tagging> taggings(Catalog catalog, Reservation memory) {
    Stream<Tagging> inScope = snapshot.taggings().all().filter(this::isInScope);
    if (search.criteria().condition().terms().findAny().isEmpty()
        && !search.criteria().exact()
        && !search.needsEveryTagger()) {
      return inScope;
    }
    Selection selection = select(catalog, memory);
    return inScope.filter(tagging -> matchesAsBefore(tagging.entity(), selection));
  }

  @Override
  public CompletableFuture<List<TagId>> childrenOf(Collection<TagId> parents) {
    Set<TagId> wanted = new HashSet<>(parents);
    return tags(tag -> wanted.contains(tag.parent()));
  }

  @Override
  public CompletableFuture<List<TagId>> fitting(TagPattern pattern) {
    return tags(pattern::fits);
  }

  private CompletableFuture<List<TagId>> tags(Predicate<Tag> wanted) {
    return completedFuture(snapshot.tags().all().filter(wanted).map(Tag::id).toList());
  }

  private Selection select(Catalog catalog, Reservation memory) {
    Scope scope = search.scope();
    var filter =
        new Filter(
            search.criteria(),
            scope,
            TimeRange.ALWAYS,
            search.needsEveryTagger() ? scope.taggers().size() : 0,
            Await.result(catalog.tags(search.criteria().tags().collect(toSet()))),
            TagMerges.NONE.including(
                snapshot.tags().all().filter(tag -> tag.mergingInto() != null).toList()),
            catalog,
            memory);
    return Await.result(filter.expand(this));
  }

  /** An entity's taggings come together, so it is tested once. */
  private boolean matchesAsBefore(EntityRef entity, Selection selection) {
    if (!entity.equals(lastEntity)) {
      lastEntity = entity;
      lastMatched = matches(entity, selection);
    }
    return lastMatched;
  }

  private boolean matches(EntityRef entity, Selection selection) {
    Set<TagId> tags = new HashSet<>();
    Set<Tagger> taggers = new HashSet<>();
    for (Tagging tagging : Streams.each(snapshot.taggingsOf(entity))) {
      if (isInScope(tagging) && tagging.schedule().statusAt(now) == Status.ACTIVE) {
        tags.add(tagging.tag());
        if (search.needsEveryTagger()) {
          taggers.add(tagging.tagger());
        }
      }
    }
    boolean isCandidate =
        !tags.isEmpty()
            || (selection.includesUntagged()
                && snapshot.entities().get(entity).map(EntitySummary::state).isPresent());
    return isCandidate && selection.admits(tags, taggers.size());
  }

  private boolean isInScope(Tagging tagging) {
    return search.scope().keeps(tagging.entity()) && search.scope().keeps(tagging.tagger());
  }
}
