package dev.tagyard.engine.internal.query;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.Page;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.search.Scope;
import dev.tagyard.domain.search.TaggerSearch;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.engine.internal.query.scan.Axis;
import dev.tagyard.engine.internal.query.scan.Effort;
import dev.tagyard.engine.internal.query.scan.Merge;
import dev.tagyard.engine.internal.query.scan.ScanSource;
import dev.tagyard.engine.internal.query.scan.Source;
import dev.tagyard.engine.internal.query.scan.Walk;
import dev.tagyard.engine.internal.query.selection.Selection;
import dev.tagyard.engine.internal.query.selection.Slice;
import dev.tagyard.port.Bound;
import dev.tagyard.port.Range;
import dev.tagyard.port.Scan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Answers a {@link TaggerSearch}. Pages come from the store, whose scans are in tagger order. */
final class TaggerList {
  private final Asking asking;
  private final TaggerSearch search;
  private final Scope scope;
  private final Axis axis;
  private final Cursors cursors;
  private final @Nullable Bound from;

  TaggerList(Asking asking, TaggerSearch search) {
    this.asking = asking;
    this.search = search;
    this.scope = search.scope();
    this.axis = Axis.of(search.order(), Scan.Part.TAGGER);
    this.cursors =
        new Cursors(
            asking.tenant(),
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
    return asking
        .select(search.criteria(), scope, search.needsEveryEntity() ? scope.entities().size() : 0)
        .thenCompose(
            selection -> scope.entities().isEmpty() ? scanned(selection) : listed(selection))
        .thenApply(
            slice -> asking.page(search.wantsTotal() ? slice : slice.withoutTotal(), cursors));
  }

  private CompletableFuture<Slice<Tagger>> scanned(Selection selection) {
    return pageOf(source(selection))
        .thenCompose(
            slice ->
                search.wantsTotal()
                    ? Asking.withTotal(slice, from, () -> count(selection))
                    : completedFuture(slice));
  }

  private CompletableFuture<Long> count(Selection selection) {
    return asking.preferIndex(
        index -> index.countTaggers(selection), () -> walk(source(selection), null).count());
  }

  private CompletableFuture<Slice<Tagger>> listed(Selection selection) {
    Effort effort = asking.effort();
    var taggings = new TaggingsOfEntities(effort, scope);
    return effort
        .entities(scope.entities().stream().filter(scope::keeps).toList())
        .thenCompose(
            summaries ->
                merged(effort, selection, summaries)
                    .thenCompose(
                        slice ->
                            slice.isPresent()
                                ? completedFuture(slice.get())
                                : TaggersOfEntities.select(effort, selection, taggings, summaries)
                                    .thenCompose(this::pageAmong)));
  }

  /** Empty if merging scans does not pay, or if a write changed a tagger that the page spans. */
  private CompletableFuture<Optional<Slice<Tagger>>> merged(
      Effort effort, Selection selection, List<EntitySummary> summaries) {
    if (search.wantsTotal()
        || !Crowd.isOn(summaries, selection.condition(), search.paging().limit())) {
      return completedFuture(Optional.empty());
    }
    var writes = new OverlappingWrites(effort, scope.entities());
    return pageOf(amongNamed(new Crowd(axis, summaries).selected(selection)))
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
    return (from == null || axis.compare(from, at) <= 0)
        && (end == null || axis.compare(at, end) < 0);
  }

  private CompletableFuture<Slice<Tagger>> pageAmong(List<Tagger> taggers) {
    return pageOf(sourceOf(taggers)).thenApply(slice -> slice.withTotal(taggers.size()));
  }

  private CompletableFuture<Slice<Tagger>> pageOf(Source source) {
    return walk(source, from).page(search.paging().limit(), tagger -> List.of(tagger.id()));
  }

  private Walk<Tagger> walk(Source source, @Nullable Bound start) {
    return Walk.mapping(
        new Merge(axis, source, start, asking.effort()), member -> Tagger.of(member.get(0)));
  }

  private Source source(Selection selection) {
    List<Source> needed = new ArrayList<>();
    needed.add(
        Source.satisfying(
            axis,
            selection.condition(),
            tag -> scan(Range.of(Scan.TAGGERS_OF_TAG, tag.toString()))));
    if (selection.holdsWithoutTags()) {
      needed.add(scan(Range.of(Scan.BY_TAGGER)));
    }
    Set<TagId> only = selection.only();
    if (only != null) {
      needed.add(
          Source.not(scan(Range.of(Scan.BY_TAGGER)).keeping(key -> !only.contains(key.tag()))));
    }
    return amongNamed(Source.all(axis, needed));
  }

  private Source amongNamed(Source source) {
    return scope.taggers().isEmpty()
        ? source
        : Source.all(axis, List.of(source, sourceOf(scope.taggers())));
  }

  private ScanSource scan(Range range) {
    return axis.scan(range).ofTypes(scope.types());
  }

  private Source sourceOf(List<Tagger> taggers) {
    return axis.listed(taggers.stream().map(tagger -> List.of(tagger.id())).toList());
  }
}
