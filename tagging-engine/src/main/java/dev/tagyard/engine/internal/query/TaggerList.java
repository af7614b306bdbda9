package dev.tagyard.engine.internal.query;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.Page;
import dev.tagyard.domain.search.Scope;
import dev.tagyard.domain.search.TaggerSearch;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.engine.internal.query.index.TenantIndex;
import dev.tagyard.engine.internal.query.scan.KeyOrder;
import dev.tagyard.engine.internal.query.scan.LeapfrogMerge;
import dev.tagyard.engine.internal.query.scan.Source;
import dev.tagyard.engine.internal.query.scan.StoreReader;
import dev.tagyard.engine.internal.query.scan.StoreResult;
import dev.tagyard.engine.internal.query.scan.Walk;
import dev.tagyard.engine.internal.query.selection.Selection;
import dev.tagyard.engine.internal.query.selection.Slice;
import dev.tagyard.port.Bound;
import dev.tagyard.port.Keyspace;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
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
        new Cursors(
            context.tenant(),
            List.of(Cursors.Form.TEXT),
            () ->
                List.of(
                    "taggers",
                    Cursors.filterOf(search.criteria()),
                    Cursors.filterOf(scope),
                    search.needsEveryEntity(),
                    search.order()));
    this.from = cursors.start(search.paging());
  }

  CompletableFuture<Page<Tagger>> page() {
    return context
        .select(search.criteria(), scope, search.needsEveryEntity() ? scope.entities().size() : 0)
        .thenCompose(
            selection -> scope.entities().isEmpty() ? scanned(selection) : listed(selection))
        .thenApply(slice -> cursors.page(slice.totalOnlyIf(search.wantsTotal()), context.asOf()));
  }

  private CompletableFuture<Slice<Tagger>> scanned(Selection selection) {
    Function<TenantIndex, Slice<Tagger>> fromIndex =
        index -> index.taggers(selection, keyOrder.order(), from, search.paging().limit());
    if (search.wantsTotal()) {
      return context.preferIndex(fromIndex, () -> counted(selection));
    }
    // Without a condition, a page is a few seeks in the store, and all of the index.
    return selection.condition().tags().findAny().isEmpty() && scope.types().isEmpty()
        ? stored(selection)
        : context.ifIndexed(fromIndex, () -> stored(selection));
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
                                    .thenCompose(this::pageAmong)));
  }

  /**
   * Reads a page with a {@link TaggerMerge}. Empty if that would not be cheaper, or if a concurrent
   * write changed a tagger within the page; the caller then reads every tagging, which can be
   * corrected for such writes.
   */
  private CompletableFuture<Optional<Slice<Tagger>>> merged(
      StoreReader reader, Selection selection, List<EntitySummary> summaries) {
    if (search.wantsTotal()
        || !TaggerMerge.isWorthwhile(summaries, selection.condition(), search.paging().limit())) {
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
