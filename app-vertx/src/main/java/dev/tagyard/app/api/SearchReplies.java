package dev.tagyard.app.api;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.api.TenantApi;
import dev.tagyard.api.rest.Expansion;
import dev.tagyard.api.rest.QuestionParameters;
import dev.tagyard.api.rest.SearchItem;
import dev.tagyard.app.http.Call;
import dev.tagyard.domain.Page;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.search.RankedEntity;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Makes the calls that a search's {@code sort} and {@code expand} stand for. */
final class SearchReplies {
  private SearchReplies() {}

  static CompletionStage<Page<SearchItem>> find(
      Call call, TenantApi tenant, QuestionParameters.EntitySearch request) {
    RankedEntity.By sort = request.sort();
    CompletableFuture<Page<SearchItem>> found =
        sort == null
            ? tenant
                .entities(request.search())
                .thenApply(
                    page ->
                        page.with(
                            page.items().stream()
                                .map(entity -> new SearchItem(entity, null, null, null))
                                .toList()))
            : tenant
                .rankedEntities(request.search(), sort)
                .thenApply(
                    page ->
                        page.with(
                            page.items().stream()
                                .map(rank -> new SearchItem(rank.entity(), rank, null, null))
                                .toList()));
    return found.thenCompose(
        page ->
            expand(call, tenant, call.charge(page).items(), request.expansions())
                .thenApply(page::with));
  }

  private static CompletableFuture<List<SearchItem>> expand(
      Call call, TenantApi tenant, List<SearchItem> items, Set<Expansion> expansions) {
    if (expansions.isEmpty()) {
      return completedFuture(items);
    }
    List<EntityRef> refs = items.stream().map(SearchItem::entity).toList();
    if (!expansions.contains(Expansion.TAGGINGS)) {
      return tenant
          .lookup(refs)
          .thenApply(call::charge)
          .thenApply(
              entities ->
                  zip(
                      items,
                      entities,
                      (item, entity) -> new SearchItem(item.entity(), item.rank(), entity, null)));
    }
    return tenant
        .lookupWithTaggings(refs)
        .thenApply(call::charge)
        .thenApply(
            entities ->
                zip(
                    items,
                    entities,
                    (item, detailed) ->
                        new SearchItem(
                            item.entity(),
                            item.rank(),
                            expansions.contains(Expansion.TAGS) ? detailed.entity() : null,
                            detailed)));
  }

  private static <T> List<SearchItem> zip(
      List<SearchItem> items, List<T> details, BiFunction<SearchItem, T, SearchItem> join) {
    return IntStream.range(0, items.size())
        .mapToObj(i -> join.apply(items.get(i), details.get(i)))
        .toList();
  }
}
