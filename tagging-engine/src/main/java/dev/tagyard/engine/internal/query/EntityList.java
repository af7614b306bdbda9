package dev.tagyard.engine.internal.query;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toCollection;

import dev.tagyard.domain.Order;
import dev.tagyard.domain.Page;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.search.Condition;
import dev.tagyard.domain.search.Scope;
import dev.tagyard.domain.search.Search;
import dev.tagyard.engine.internal.query.index.TenantIndex;
import dev.tagyard.engine.internal.query.scan.StoreResult;
import dev.tagyard.engine.internal.query.scan.Walk;
import dev.tagyard.engine.internal.query.selection.Selection;
import dev.tagyard.engine.internal.query.selection.Slice;
import dev.tagyard.port.Bound;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers a {@link Search}. */
final class EntityList {
  private final QueryContext context;
  private final Search search;
  private final int limit;
  private final Cursors cursors;
  private final @Nullable Bound from;

  EntityList(QueryContext context, Search search) {
    this.context = context;
    this.search = search;
    this.limit = search.paging().limit();
    this.cursors =
        new Cursors(
            context.tenant(),
            List.of(Cursors.Form.TEXT, Cursors.Form.TEXT),
            () ->
                List.of(
                    "entities",
                    Cursors.filterOf(search.criteria()),
                    Cursors.filterOf(search.scope()),
                    search.needsEveryTagger(),
                    Stream.ofNullable(search.candidates()).toList(),
                    search.order()));
    this.from = cursors.start(search.paging());
  }

  /** Whether an index can answer the search. Named entities are read from the store. */
  static boolean isIndexable(Search search) {
    return search.candidates() == null && search.scope().entities().isEmpty();
  }

  CompletableFuture<Page<EntityRef>> page() {
    Scope scope = search.scope();
    return context
        .select(search.criteria(), scope, search.needsEveryTagger() ? scope.taggers().size() : 0)
        .thenCompose(this::slice)
        .thenApply(slice -> cursors.page(slice.totalOnlyIf(search.wantsTotal()), context.asOf()));
  }

  private CompletableFuture<Slice<EntityRef>> slice(Selection selection) {
    List<EntityRef> candidates = search.candidates();
    if (candidates != null) {
      return among(candidates, selection);
    }
    if (!search.scope().entities().isEmpty()) {
      return fromStore(selection).thenCompose(StoreResult::orRefuse);
    }
    Function<TenantIndex, Slice<EntityRef>> fromIndex =
        index -> index.entities(selection, search.order(), from, limit);
    if (isOneScan(selection)) {
      return context.ifIndexed(fromIndex, () -> walk(selection, from).page(limit, Slice::keyOf));
    }
    return search.wantsTotal() && selection.only() == null
        ? context.preferIndexToCount(fromIndex, () -> fromStore(selection))
        : context.preferIndex(fromIndex, () -> fromStore(selection));
  }

  private boolean isOneScan(Selection selection) {
    Condition condition = selection.condition();
    return !search.wantsTotal()
        && selection.only() == null
        && search.scope().taggers().size() <= 1
        && (condition instanceof Condition.Has || condition.tags().findAny().isEmpty());
  }

  private CompletableFuture<StoreResult<Slice<EntityRef>>> fromStore(Selection selection) {
    return walk(selection, from)
        .page(limit, Slice::keyOf)
        .thenCompose(
            slice ->
                search.wantsTotal() && slice.total() == null
                    ? walk(selection, null).count().thenApply(count -> count.map(slice::withTotal))
                    : completedFuture(new StoreResult.Complete<>(slice)));
  }

  private Walk<EntityRef> walk(Selection selection, @Nullable Bound start) {
    return new EntityWalks(selection, search.order(), context.reader()).entities(start);
  }

  private CompletableFuture<Slice<EntityRef>> among(
      List<EntityRef> candidates, Selection selection) {
    List<EntityRef> inOrder =
        candidates.stream().filter(search.scope()::keeps).collect(toCollection(ArrayList::new));
    if (search.order() == Order.DESC) {
      Collections.reverse(inOrder);
    }
    int start =
        from == null ? 0 : inOrder.stream().map(Slice::keyOf).toList().indexOf(from.parts()) + 1;
    return EntityTags.read(context.reader(), inOrder, search.scope().taggers())
        .thenApply(
            all -> {
              List<EntityRef> rest = satisfying(all.subList(start, all.size()), selection);
              int before = satisfying(all.subList(0, start), selection).size();
              return Slice.ofEntities(rest, limit).withTotal((long) before + rest.size());
            });
  }

  private static List<EntityRef> satisfying(List<EntityTags> all, Selection selection) {
    return all.stream()
        .filter(entityTags -> entityTags.satisfies(selection))
        .map(EntityTags::entity)
        .toList();
  }
}
