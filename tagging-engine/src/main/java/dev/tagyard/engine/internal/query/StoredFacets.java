package dev.tagyard.engine.internal.query;

import static java.util.Objects.requireNonNull;

import dev.tagyard.domain.Order;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.search.FacetSearch;
import dev.tagyard.engine.internal.query.scan.StoreReader;
import dev.tagyard.engine.internal.query.scan.StoreResult;
import dev.tagyard.engine.internal.query.selection.FacetCounts;
import dev.tagyard.engine.internal.query.selection.Ranking;
import dev.tagyard.engine.internal.query.selection.Rollup;
import dev.tagyard.engine.internal.query.selection.Selection;
import dev.tagyard.engine.internal.support.async.Futures;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts facets in the store, by reading the tags of each selected entity. */
final class StoredFacets {
  private final QueryContext context;
  private final StoreReader reader;
  private final FacetSearch.Unit unit;
  private final @Nullable Rollup rollup;
  private final Map<TagId, Long> counts = new HashMap<>();
  private final Map<TagId, Optional<TagId>> parents = new HashMap<>();

  StoredFacets(QueryContext context, FacetSearch.Unit unit, @Nullable Rollup rollup) {
    this.context = context;
    this.reader = context.reader();
    this.unit = unit;
    this.rollup = rollup;
  }

  /** Every tag in the result is deferred. */
  CompletableFuture<StoreResult<FacetCounts>> count(Selection selection, Ranking page) {
    return new EntityWalks(selection, Order.ASC, reader)
        .withTags()
        .forEachBatch(batch -> loadParents(batch).thenRun(() -> batch.forEach(this::add)))
        .thenApply(
            result ->
                result.map(
                    total -> {
                      Ranking ranking = page.blank();
                      counts.forEach(ranking::defer);
                      return new FacetCounts(ranking, total);
                    }));
  }

  private void add(EntityTags entityTags) {
    int known = counts.size();
    Map<TagId, Integer> facets = new HashMap<>();
    entityTags
        .taggings()
        .forEach(
            (tag, taggings) -> {
              TagId facet =
                  rollup == null
                      ? context.merges().targetOf(tag)
                      : rollup.facetOf(
                          tag, id -> parents.getOrDefault(id, Optional.empty()).orElse(null));
              if (facet != null) {
                facets.merge(facet, taggings, Integer::sum);
              }
            });
    facets.forEach(
        (tag, taggings) ->
            counts.merge(tag, unit == FacetSearch.Unit.TAGGINGS ? taggings : 1L, Long::sum));
    // Each tag is held in memory, and its record may have to be read.
    reader.keep(counts.size() - known);
    reader.spend(counts.size() - known);
  }

  /** Reads the chain above each tag, a level at a time. */
  private CompletableFuture<?> loadParents(List<EntityTags> batch) {
    Stream<TagId> tags =
        rollup == null
            ? Stream.empty()
            : batch.stream().flatMap(entityTags -> entityTags.tags().stream());
    return Futures.iterate(
        unread(tags),
        List::isEmpty,
        level -> {
          reader.keep(level.size());
          return context
              .tagsInChunks()
              .read(
                  List.copyOf(level),
                  (asked, found, bytes) -> {
                    asked.forEach(
                        id ->
                            parents.put(
                                (TagId) id, Optional.ofNullable(found.get(id)).map(Tag::parent)));
                    return true;
                  })
              .thenApply(
                  done ->
                      unread(
                          level.stream().flatMap(id -> requireNonNull(parents.get(id)).stream())));
        });
  }

  private List<TagId> unread(Stream<TagId> tags) {
    return tags.map(context.merges()::targetOf)
        .filter(id -> !parents.containsKey(id))
        .distinct()
        .toList();
  }
}
