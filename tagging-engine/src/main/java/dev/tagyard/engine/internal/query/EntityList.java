package dev.tagyard.engine.internal.query;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toCollection;

import dev.tagyard.domain.Order;
import dev.tagyard.domain.Page;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.search.Scope;
import dev.tagyard.domain.search.Search;
import dev.tagyard.domain.search.TimeRange;
import dev.tagyard.engine.internal.query.index.TenantIndex;
import dev.tagyard.engine.internal.query.scan.StoreResult;
import dev.tagyard.engine.internal.query.scan.Walk;
import dev.tagyard.engine.internal.query.selection.Filter;
import dev.tagyard.engine.internal.query.selection.Selection;
import dev.tagyard.engine.internal.query.selection.Slice;
import dev.tagyard.port.Bound;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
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
            () -> filterOf(search));
    this.from = cursors.start(search.paging());
  }

  /** Whether an index can answer the search. Named entities are read from the store. */
  static boolean isIndexable(Search search) {
    return search.candidates() == null && search.scope().entities().isEmpty();
  }

  /** What a cursor is bound to. */
  static List<?> filterOf(Search search) {
    return List.of(
        "entities",
        Cursors.filterOf(search.criteria()),
        Cursors.filterOf(search.scope()),
        search.needsEveryTagger(),
        Stream.ofNullable(search.candidates()).toList(),
        search.order());
  }

  static CompletableFuture<Filter> resolve(QueryContext context, Search search) {
    Scope scope = search.scope();
    return context.filter(
        search.criteria(),
        scope,
        TimeRange.ALWAYS,
        search.needsEveryTagger() ? scope.taggers().size() : 0);
  }

  CompletableFuture<Page<EntityRef>> page() {
    return resolve(context, search)
        .thenCompose(this::slice)
        .thenApply(slice -> cursors.page(slice.totalOnlyIf(search.wantsTotal()), context.asOf()));
  }

  private CompletableFuture<Slice<EntityRef>> slice(Filter filter) {
    List<EntityRef> candidates = search.candidates();
    if (candidates != null) {
      return context.select(filter).thenCompose(selection -> among(candidates, selection));
    }
    Supplier<CompletableFuture<StoreResult<Slice<EntityRef>>>> fromStore =
        () -> context.select(filter).thenCompose(this::fromStore);
    if (!search.scope().entities().isEmpty()) {
      return fromStore.get().thenCompose(StoreResult::orRefuse);
    }
    Function<TenantIndex, Slice<EntityRef>> fromIndex =
        index -> index.entities(index.select(filter), search.order(), from, limit);
    if (!search.wantsTotal() && filter.isSimple() && search.scope().taggers().size() <= 1) {
      // A page is then a few short scans, and needs no index, unless the tag has many below it.
      return context.ifIndexed(
          fromIndex,
          () ->
              context
                  .select(filter)
                  .thenCompose(
                      selection ->
                          selection.isWide()
                              ? context.preferIndex(fromIndex, () -> fromStore(selection))
                              : walk(selection, from).page(limit, Slice::keyOf)));
    }
    return search.wantsTotal() && !search.criteria().exact()
        ? context.preferIndexToCount(fromIndex, fromStore)
        : context.preferIndex(fromIndex, fromStore);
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
