package dev.tagyard.engine.internal.query;

import dev.tagyard.domain.Order;
import dev.tagyard.domain.Page;
import dev.tagyard.domain.catalog.TagBrief;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.search.Facet;
import dev.tagyard.domain.search.FacetSearch;
import dev.tagyard.domain.search.Scope;
import dev.tagyard.engine.internal.query.scan.StoreReader;
import dev.tagyard.engine.internal.query.scan.StoreResult;
import dev.tagyard.engine.internal.query.selection.FacetCounts;
import dev.tagyard.engine.internal.query.selection.Ranking;
import dev.tagyard.engine.internal.query.selection.Selection;
import dev.tagyard.engine.internal.support.async.Futures;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Answers a {@link FacetSearch}. */
final class FacetList {
  private static final int TAGS_PER_READ = 200;

  private final QueryContext context;
  private final FacetSearch search;
  private final Cursors cursors;
  private final Ranking page;

  FacetList(QueryContext context, FacetSearch search) {
    this.context = context;
    this.search = search;
    this.cursors =
        Cursors.ranked(
            context.tenant(),
            () ->
                List.of(
                    "facets",
                    Cursors.filterOf(search.criteria()),
                    Cursors.filterOf(search.scope()),
                    search.needsEveryTagger(),
                    search.unit(),
                    search.prefix()));
    this.page =
        new Ranking(
            tag -> tag.name().value().startsWith(search.prefix()),
            search.paging().limit(),
            cursors.start(search.paging()));
  }

  CompletableFuture<Page<Facet>> page() {
    Scope scope = search.scope();
    return context
        .select(search.criteria(), scope, search.needsEveryTagger() ? scope.taggers().size() : 0)
        .thenCompose(this::count)
        .thenCompose(counts -> rankDeferred(counts.ranking()).thenApply(done -> counts))
        .thenApply(
            counts ->
                cursors.page(
                    counts
                        .ranking()
                        .slice()
                        .map(entry -> new Facet(TagBrief.of(entry.tag()), entry.count()))
                        .withTotal(counts.total()),
                    context.asOf()));
  }

  private CompletableFuture<FacetCounts> count(Selection selection) {
    if (!search.scope().entities().isEmpty()) {
      return fromStore(selection).thenCompose(StoreResult::orRefuse);
    }
    return context.preferIndex(
        index -> index.facets(selection, search.unit(), search.prefix(), page, context.merges()),
        () -> fromStore(selection));
  }

  private CompletableFuture<StoreResult<FacetCounts>> fromStore(Selection selection) {
    StoreReader reader = context.reader();
    Map<TagId, Long> counts = new HashMap<>();

    boolean byTaggings = search.unit() == FacetSearch.Unit.TAGGINGS;
    return new EntityWalks(selection, Order.ASC, reader)
        .withTags()
        .forEach(
            entityTags -> {
              int known = counts.size();

              Map<TagId, Integer> merged = new HashMap<>();
              entityTags
                  .taggings()
                  .forEach(
                      (tag, taggings) ->
                          merged.merge(context.merges().targetOf(tag), taggings, Integer::sum));
              merged.forEach(
                  (tag, taggings) -> counts.merge(tag, byTaggings ? taggings : 1L, Long::sum));
              // Each tag is held in memory, and its record may have to be read.
              reader.keep(counts.size() - known);
              reader.spend(counts.size() - known);
            })
        .thenApply(
            result ->
                result.map(
                    total -> {
                      Ranking ranking = page.blank();
                      counts.forEach(ranking::defer);
                      return new FacetCounts(ranking, total);
                    }));
  }

  /** Reads the records of deferred tags, largest count first, until none can reach the page. */
  private CompletableFuture<?> rankDeferred(Ranking ranking) {
    List<Map.Entry<TagId, Long>> deferred = ranking.deferred();
    return Futures.iterate(
        0,
        start -> start == deferred.size() || !ranking.hasRoomFor(deferred.get(start).getValue()),
        start -> {
          int end = Math.min(start + TAGS_PER_READ, deferred.size());
          return rank(deferred.subList(start, end), ranking).thenApply(done -> end);
        });
  }

  private CompletableFuture<Void> rank(List<Map.Entry<TagId, Long>> counts, Ranking ranking) {
    return context
        .catalog()
        .tags(counts.stream().map(Map.Entry::getKey).toList())
        .thenAccept(
            tags ->
                counts.forEach(
                    count ->
                        Optional.ofNullable(tags.get(count.getKey()))
                            .ifPresent(tag -> ranking.offer(tag, count.getValue()))));
  }
}
