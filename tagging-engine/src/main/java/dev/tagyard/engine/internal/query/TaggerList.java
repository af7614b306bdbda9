package dev.tagyard.engine.internal.query;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.Page;
import dev.tagyard.domain.search.Scope;
import dev.tagyard.domain.search.TaggerSearch;
import dev.tagyard.domain.search.TimeRange;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.engine.internal.query.index.TenantIndex;
import dev.tagyard.engine.internal.query.scan.KeyOrder;
import dev.tagyard.engine.internal.query.scan.LeapfrogMerge;
import dev.tagyard.engine.internal.query.scan.Source;
import dev.tagyard.engine.internal.query.scan.StoreReader;
import dev.tagyard.engine.internal.query.scan.StoreResult;
import dev.tagyard.engine.internal.query.scan.Walk;
import dev.tagyard.engine.internal.query.selection.Filter;
import dev.tagyard.engine.internal.query.selection.Selection;
import dev.tagyard.engine.internal.query.selection.Slice;
import dev.tagyard.port.Bound;
import dev.tagyard.port.Keyspace;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Answers a {@link TaggerSearch}. */
final class TaggerList {
  private final QueryContext context;
  private final TaggerSearch search;
  private final Scope scope;
  private final KeyOrder keyOrder;
  private final Cursors cursors;
  private final @Nullable Bound from;

  TaggerList(QueryContext context, TaggerSearch search) {
    this.context = context;
    this.search = search;
    this.scope = search.scope();
    this.keyOrder = KeyOrder.of(search.order(), Keyspace.Part.TAGGER);
    this.cursors =
        new Cursors(context.tenant(), List.of(Cursors.Form.TEXT), () -> filterOf(search));
    this.from = cursors.start(search.paging());
  }

  /** What a cursor is bound to. */
  static List<?> filterOf(TaggerSearch search) {
    return List.of(
        "taggers",
        Cursors.filterOf(search.criteria()),
        Cursors.filterOf(search.scope()),
        search.needsEveryEntity(),
        search.order());
  }

  static CompletableFuture<Filter> resolve(QueryContext context, TaggerSearch search) {
    Scope scope = search.scope();
    return context.filter(
        search.criteria(),
        scope,
        TimeRange.ALWAYS,
        search.needsEveryEntity() ? scope.entities().size() : 0);
  }

  CompletableFuture<Page<Tagger>> page() {
    return resolve(context, search)
        .thenCompose(
            filter ->
                scope.entities().isEmpty()
                    ? scanned(filter)
                    : context.select(filter).thenCompose(this::listed))
        .thenApply(slice -> cursors.page(slice.totalOnlyIf(search.wantsTotal()), context.asOf()));
  }

  private CompletableFuture<Slice<Tagger>> scanned(Filter filter) {
    Function<TenantIndex, Slice<Tagger>> fromIndex =
        index ->
            index.taggers(index.select(filter), keyOrder.order(), from, search.paging().limit());
    if (search.wantsTotal()) {
      return context.preferIndex(
          fromIndex, () -> context.select(filter).thenCompose(this::counted));
    }
    Supplier<CompletableFuture<Slice<Tagger>>> fromStore =
        () -> context.select(filter).thenCompose(this::stored);
    // Without a condition, a page is a few seeks in the store, and all of the index.
    return filter.criteria().condition().terms().findAny().isEmpty() && scope.types().isEmpty()
        ? fromStore.get()
        : context.ifIndexed(fromIndex, fromStore);
  }

  private CompletableFuture<Slice<Tagger>> stored(Selection selection) {
    return source(selection).thenCompose(this::pageOf);
  }

  private CompletableFuture<StoreResult<Slice<Tagger>>> counted(Selection selection) {
    return stored(selection)
        .thenCompose(
            slice ->
                slice.total() != null
                    ? completedFuture(new StoreResult.Complete<>(slice))
                    : source(selection)
                        .thenCompose(source -> walk(source, null).count())
                        .thenApply(count -> count.map(slice::withTotal)));
  }

  private CompletableFuture<Slice<Tagger>> listed(Selection selection) {
    StoreReader reader = context.reader();
    var taggings = new TaggingsOfEntities(reader, scope);
    return reader
        .entities(scope.entities().stream().filter(scope::keeps).toList())
        .thenCompose(
            summaries ->
                merged(reader, selection, summaries)
                    .thenCompose(
                        slice ->
                            slice.isPresent()
                                ? completedFuture(slice.get())
                                : TaggersOfEntities.select(reader, selection, taggings, summaries)
                                    .thenCompose(
                                        counts -> pageAmong(List.copyOf(counts.keySet())))));
  }

  /**
   * Reads a page with a {@link TaggerMerge}. Empty if that would not be cheaper, or if a concurrent
   * write changed a tagger within the page; the caller then reads every tagging, which can be
   * corrected for such writes.
   */
  private CompletableFuture<Optional<Slice<Tagger>>> merged(
      StoreReader reader, Selection selection, List<EntitySummary> summaries) {
    if (search.wantsTotal()
        || !TaggerMerge.isWorthwhile(summaries, selection, search.paging().limit())) {
      return completedFuture(Optional.empty());
    }
    var writes = new ConcurrentWrites(reader, scope.entities());
    return pageOf(amongNamed(new TaggerMerge(keyOrder, summaries).selected(selection)))
        .thenCompose(
            slice ->
                writes
                    .read()
                    .thenApply(
                        changes ->
                            changes.keySet().stream().anyMatch(key -> spans(slice, key.tagger()))
                                ? Optional.empty()
                                : Optional.of(slice)));
  }

  private boolean spans(Slice<Tagger> slice, Tagger tagger) {
    Bound at = Bound.including(tagger.id());
    Bound end = slice.next();
    return (from == null || keyOrder.compare(from, at) <= 0)
        && (end == null || keyOrder.compare(at, end) < 0);
  }

  private CompletableFuture<Slice<Tagger>> pageAmong(List<Tagger> taggers) {
    return pageOf(sourceOf(taggers)).thenApply(slice -> slice.withTotal(taggers.size()));
  }

  private CompletableFuture<Slice<Tagger>> pageOf(Source source) {
    return walk(source, from).page(search.paging().limit(), tagger -> List.of(tagger.id()));
  }

  private Walk<Tagger> walk(Source source, @Nullable Bound start) {
    return Walk.mapping(
        new LeapfrogMerge(keyOrder, source, start, context.reader()),
        member -> Tagger.of(member.get(0)));
  }

  private CompletableFuture<Source> source(Selection selection) {
    return new TaggerSources(selection, keyOrder, context.reader())
        .matching()
        .thenApply(this::amongNamed);
  }

  private Source amongNamed(Source source) {
    return scope.taggers().isEmpty()
        ? source
        : Source.all(keyOrder, List.of(source, sourceOf(scope.taggers())));
  }

  private Source sourceOf(List<Tagger> taggers) {
    return TaggerSources.listed(keyOrder, taggers);
  }
}
