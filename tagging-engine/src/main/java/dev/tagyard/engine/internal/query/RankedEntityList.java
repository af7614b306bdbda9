package dev.tagyard.engine.internal.query;

import dev.tagyard.domain.Order;
import dev.tagyard.domain.Page;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.search.RankedEntity;
import dev.tagyard.domain.search.Search;
import dev.tagyard.engine.internal.query.index.TenantIndex;
import dev.tagyard.engine.internal.query.scan.StoreResult;
import dev.tagyard.engine.internal.query.selection.EntityScore;
import dev.tagyard.engine.internal.query.selection.Filter;
import dev.tagyard.engine.internal.query.selection.ScoredPage;
import dev.tagyard.engine.internal.query.selection.Selection;
import dev.tagyard.engine.internal.query.selection.Slice;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Answers a {@link Search} by when or how often its entities were tagged. Each page ranks them all.
 */
final class RankedEntityList {
  private final QueryContext context;
  private final Search search;
  private final RankedEntity.By by;
  private final Cursors cursors;
  private final ScoredPage.@Nullable Scored<EntityRef> after;

  RankedEntityList(QueryContext context, Search search, RankedEntity.By by) {
    this.context = context;
    this.search = search;
    this.by = by;
    this.cursors = Cursors.ranked(context.tenant(), () -> List.of(by, EntityList.filterOf(search)));
    this.after = ScoredPage.at(cursors.start(search.paging()), EntityWalks::entityOf);
  }

  CompletableFuture<Page<RankedEntity>> page() {
    return EntityList.resolve(context, search)
        .thenCompose(this::slice)
        .thenApply(
            slice ->
                cursors.page(
                    slice
                        .map(scored -> EntityScore.ranked(scored, by))
                        .totalOnlyIf(search.wantsTotal()),
                    context.asOf()));
  }

  private CompletableFuture<Slice<ScoredPage.Scored<EntityRef>>> slice(Filter filter) {
    List<EntityRef> candidates = search.candidates();
    if (candidates != null) {
      return context.select(filter).thenCompose(selection -> among(candidates, selection));
    }
    if (!EntityList.isIndexable(search)) {
      return fromStore(filter).thenCompose(StoreResult::orRefuse);
    }
    Function<TenantIndex, Slice<ScoredPage.Scored<EntityRef>>> fromIndex =
        index ->
            index.rankedEntities(
                index.select(filter), by, search.order(), after, search.paging().limit());
    return isByTime()
        ? context.preferTimedIndex(fromIndex, () -> fromStore(filter))
        : context.preferIndex(fromIndex, () -> fromStore(filter));
  }

  private CompletableFuture<StoreResult<Slice<ScoredPage.Scored<EntityRef>>>> fromStore(
      Filter filter) {
    ScoredPage<EntityRef> page = newPage(Comparator.naturalOrder());
    return context
        .select(filter)
        .thenCompose(
            selection -> {
              var walks = new EntityWalks(selection, Order.ASC, context.reader());
              return (isByTime() ? walks.withTimes() : walks.withTags())
                  .forEach(
                      entityTags ->
                          page.offer(entityTags.entity(), entityTags.score(selection, by)));
            })
        .thenApply(result -> result.map(count -> page.slice(Slice::keyOf)));
  }

  /** Ties go in the order given. */
  private CompletableFuture<Slice<ScoredPage.Scored<EntityRef>>> among(
      List<EntityRef> candidates, Selection selection) {
    Map<EntityRef, Integer> places = new HashMap<>();
    candidates.forEach(entity -> places.put(entity, places.size()));
    ScoredPage<EntityRef> page =
        newPage(Comparator.comparing(entity -> places.getOrDefault(entity, -1)));
    return new EntityWalks(selection, Order.ASC, context.reader())
        .read(candidates.stream().filter(search.scope()::keeps).toList(), isByTime())
        .thenApply(
            all -> {
              all.stream()
                  .filter(entityTags -> entityTags.satisfies(selection))
                  .forEach(
                      entityTags ->
                          page.offer(entityTags.entity(), entityTags.score(selection, by)));
              return page.slice(Slice::keyOf);
            });
  }

  private ScoredPage<EntityRef> newPage(Comparator<EntityRef> ties) {
    return new ScoredPage<>(ties, search.order(), search.paging().limit(), after);
  }

  private boolean isByTime() {
    return by == RankedEntity.By.TAGGED_AT;
  }
}
