package dev.tagyard.engine.internal.query;

import dev.tagyard.domain.Page;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagBrief;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.search.Facet;
import dev.tagyard.domain.search.FacetSearch;
import dev.tagyard.domain.search.Scope;
import dev.tagyard.engine.internal.query.index.TenantIndex;
import dev.tagyard.engine.internal.query.scan.StoreResult;
import dev.tagyard.engine.internal.query.selection.FacetCounts;
import dev.tagyard.engine.internal.query.selection.Filter;
import dev.tagyard.engine.internal.query.selection.Ranking;
import dev.tagyard.engine.internal.query.selection.Rollup;
import dev.tagyard.engine.internal.support.async.Futures;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
                    search.prefix(),
                    search.parent(),
                    search.applied()));
    this.page =
        new Ranking(
            tag -> tag.name().value().startsWith(search.prefix()),
            search.paging().limit(),
            cursors.start(search.paging()));
  }

  CompletableFuture<Page<Facet>> page() {
    Scope scope = search.scope();
    TagRef parent = search.parent().value();
    return context
        .resolve(Stream.ofNullable(parent).toList())
        .thenCompose(
            parents ->
                context
                    .filter(
                        search.criteria(),
                        scope,
                        search.applied(),
                        search.needsEveryTagger() ? scope.taggers().size() : 0)
                    .thenCompose(
                        filter ->
                            count(
                                filter, rollupUnder(parent == null ? null : parents.get(parent)))))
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

  /** Null to count each tag by itself. */
  private @Nullable Rollup rollupUnder(@Nullable Tag parent) {
    if (!search.parent().given()) {
      return null;
    }
    return new Rollup(
        parent == null ? search.parent().value() : context.merges().targetOf(parent.id()),
        context.merges());
  }

  private CompletableFuture<FacetCounts> count(Filter filter, @Nullable Rollup rollup) {
    Supplier<CompletableFuture<StoreResult<FacetCounts>>> fromStore =
        () ->
            context
                .select(filter)
                .thenCompose(
                    selection ->
                        new StoredFacets(context, search.unit(), rollup).count(selection, page));
    if (!search.scope().entities().isEmpty()) {
      return fromStore.get().thenCompose(StoreResult::orRefuse);
    }
    Function<TenantIndex, FacetCounts> fromIndex =
        index ->
            rollup == null
                ? index.facets(
                    index.select(filter), search.unit(), search.prefix(), page, context.merges())
                : index.rolledUpFacets(
                    index.select(filter), search.unit(), rollup, context.catalog(), page);
    return search.applied().isBounded()
        ? context.preferTimedIndex(fromIndex, fromStore)
        : context.preferIndex(fromIndex, fromStore);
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
