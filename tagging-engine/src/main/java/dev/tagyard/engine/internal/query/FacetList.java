package dev.tagyard.engine.internal.query;

import dev.tagyard.domain.Order;
import dev.tagyard.domain.Page;
import dev.tagyard.domain.catalog.TagBrief;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.search.Facet;
import dev.tagyard.domain.search.FacetSearch;
import dev.tagyard.domain.search.Scope;
import dev.tagyard.engine.internal.query.scan.Effort;
import dev.tagyard.engine.internal.query.selection.FacetCounts;
import dev.tagyard.engine.internal.query.selection.Ranking;
import dev.tagyard.engine.internal.query.selection.Selection;
import dev.tagyard.engine.internal.support.async.Futures;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;

/** Answers a {@link FacetSearch}. */
final class FacetList {
  private static final int TAGS_A_READ = 200;

  private final Asking asking;
  private final FacetSearch search;
  private final Cursors cursors;
  private final Ranking page;

  FacetList(Asking asking, FacetSearch search) {
    this.asking = asking;
    this.search = search;
    this.cursors =
        Cursors.ranked(
            asking.tenant(),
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
    return asking
        .select(search.criteria(), scope, search.needsEveryTagger() ? scope.taggers().size() : 0)
        .thenCompose(this::count)
        .thenCompose(counts -> rankDeferred(counts.ranking()).thenApply(done -> counts))
        .thenApply(
            counts ->
                asking.page(
                    counts
                        .ranking()
                        .slice()
                        .map(entry -> new Facet(TagBrief.of(entry.tag()), entry.count()))
                        .withTotal(counts.total()),
                    cursors));
  }

  private CompletableFuture<FacetCounts> count(Selection selection) {
    if (!search.scope().entities().isEmpty()) {
      return fromStore(selection);
    }
    return asking.preferIndex(
        index -> index.facets(selection, search.unit(), search.prefix(), page, asking.merges()),
        () -> fromStore(selection));
  }

  private CompletableFuture<FacetCounts> fromStore(Selection selection) {
    Effort effort = asking.effort();
    Map<TagId, Long> counts = new HashMap<>();
    var total = new AtomicLong();
    boolean byTaggings = search.unit() == FacetSearch.Unit.TAGGINGS;
    return new EntityWalks(selection, Order.ASC, effort)
        .withTags()
        .forEach(
            kept -> {
              int known = counts.size();
              total.incrementAndGet();
              Map<TagId, Integer> merged = new HashMap<>();
              kept.taggings()
                  .forEach(
                      (tag, taggings) ->
                          merged.merge(asking.merges().targetOf(tag), taggings, Integer::sum));
              merged.forEach(
                  (tag, taggings) -> counts.merge(tag, byTaggings ? taggings : 1L, Long::sum));
              // Each tag is held in memory, and its record may have to be read.
              effort.keep(counts.size() - known);
              effort.spend(counts.size() - known);
            })
        .thenApply(
            done -> {
              Ranking ranking = page.blank();
              counts.forEach(ranking::defer);
              return new FacetCounts(ranking, total.get());
            });
  }

  /** Reads the records of deferred tags, largest count first, until none can reach the page. */
  private CompletableFuture<?> rankDeferred(Ranking ranking) {
    List<Map.Entry<TagId, Long>> deferred = ranking.deferred();
    return Futures.iterate(
        0,
        start -> start == deferred.size() || !ranking.hasRoomFor(deferred.get(start).getValue()),
        start -> {
          int end = Math.min(start + TAGS_A_READ, deferred.size());
          return rank(deferred.subList(start, end), ranking).thenApply(done -> end);
        });
  }

  private CompletableFuture<Void> rank(List<Map.Entry<TagId, Long>> counts, Ranking ranking) {
    return asking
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
