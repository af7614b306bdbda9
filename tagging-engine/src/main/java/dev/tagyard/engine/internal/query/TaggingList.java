package dev.tagyard.engine.internal.query;

import static java.util.Comparator.comparing;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toSet;

import dev.tagyard.domain.Page;
import dev.tagyard.domain.catalog.TagBrief;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.schedule.Times;
import dev.tagyard.domain.search.Scope;
import dev.tagyard.domain.search.TaggingSearch;
import dev.tagyard.domain.tagging.NamedTagging;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import dev.tagyard.engine.internal.query.Cursors.Form;
import dev.tagyard.engine.internal.query.scan.Axis;
import dev.tagyard.engine.internal.query.scan.Effort;
import dev.tagyard.engine.internal.query.scan.Merge;
import dev.tagyard.engine.internal.query.scan.Source;
import dev.tagyard.engine.internal.query.scan.Walk;
import dev.tagyard.engine.internal.query.selection.Slice;
import dev.tagyard.port.Bound;
import dev.tagyard.port.Range;
import dev.tagyard.port.Scan;
import dev.tagyard.port.ScanKey;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers a {@link TaggingSearch}, always from the store. */
final class TaggingList {
  private final Asking asking;
  private final TaggingSearch search;
  private final Scope scope;
  private final int limit;
  private final Axis axis;
  private final Cursors cursors;
  private final @Nullable Bound from;

  TaggingList(Asking asking, TaggingSearch search) {
    this.asking = asking;
    this.search = search;
    this.scope = search.scope();
    this.limit = search.paging().limit();
    this.axis = new Axis(Scan.STARTS.parts(), search.order());
    this.cursors =
        new Cursors(
            asking.tenant(),
            List.of(Form.TIME, Form.TEXT, Form.TEXT, Form.TEXT, Form.TEXT),
            () ->
                List.of(
                    "taggings",
                    search.time(),
                    Set.copyOf(search.tags()),
                    Cursors.filterOf(scope),
                    search.statuses(),
                    String.valueOf(search.from()),
                    String.valueOf(search.to()),
                    search.order()));
    this.from = cursors.start(search.paging());
  }

  CompletableFuture<Page<NamedTagging>> page() {
    return asking
        .resolve(search.tags())
        .thenApply(
            known ->
                known.values().stream()
                    .map(tag -> asking.merges().targetOf(tag.id()))
                    .collect(toSet()))
        .thenCompose(
            tags -> scope.entities().isEmpty() ? scanned(tags) : listed(tags, asking.effort()))
        .thenCompose(this::named)
        .thenApply(
            slice -> asking.page(search.wantsTotal() ? slice : slice.withoutTotal(), cursors));
  }

  private CompletableFuture<Slice<Tagging>> scanned(Set<TagId> tags) {
    return records(tags, from)
        .page(limit, this::keyOf)
        .thenCompose(
            slice ->
                search.wantsTotal()
                    ? Asking.withTotal(slice, from, () -> count(tags))
                    : completedFuture(slice));
  }

  private CompletableFuture<Long> count(Set<TagId> tags) {
    return search.statuses().isEmpty()
        ? Walk.mapping(new Merge(axis, source(tags), null, asking.effort()), key -> key).count()
        : records(tags, null).count();
  }

  private Walk<Tagging> records(Set<TagId> tags, @Nullable Bound start) {
    Effort effort = asking.effort();
    return new Walk<>(
        new Merge(axis, source(tags), start, effort),
        members -> {
          Set<List<String>> unseen = new HashSet<>(members);
          // One whose time has changed since the scan has another place in the list.
          return stored(
                  effort,
                  members.stream().map(key -> new ScanKey(Scan.STARTS, key).tagging()).toList())
              .thenApply(
                  found ->
                      found
                          .filter(tagging -> admits(tagging) && unseen.remove(keyOf(tagging)))
                          .sorted(inOrder())
                          .toList());
        });
  }

  /** The records of scanned keys. As in the scan, those of a merge's target are read last. */
  private CompletableFuture<Stream<Tagging>> stored(Effort effort, List<TaggingKey> keys) {
    List<TaggingKey> unmoved =
        keys.stream()
            .flatMap(
                key ->
                    asking.merges().sourcesOf(key.tag()).stream()
                        .map(source -> new TaggingKey(key.entity(), source, key.tagger())))
            .toList();
    if (unmoved.isEmpty() || !scansByTag()) {
      return effort.taggings(keys).thenApply(List::stream);
    }
    return effort
        .taggings(unmoved)
        .thenCompose(
            ofSources ->
                effort
                    .head()
                    .thenCompose(head -> effort.taggings(keys))
                    .thenApply(ofTargets -> Stream.concat(ofTargets.stream(), ofSources.stream())));
  }

  private boolean scansByTag() {
    return search.time() == TaggingSearch.Time.APPLIED
        && !search.tags().isEmpty()
        && scope.entities().isEmpty();
  }

  private Source source(Set<TagId> tags) {
    return Source.any(
        axis,
        ranges(tags)
            .map(range -> range.low(bound(search.from(), true)).high(bound(search.to(), false)))
            .map(
                range ->
                    axis.scan(range)
                        .ofTypes(scope.types())
                        .keeping(key -> keeps(tags, key.tag()) && scope.keeps(key.tagger())))
            .toList());
  }

  private Stream<Range> ranges(Set<TagId> tags) {
    if (tags.isEmpty() && !search.tags().isEmpty()) {
      return Stream.empty();
    }
    return switch (search.time()) {
      case START -> Stream.of(Range.of(Scan.STARTS));
      case END -> Stream.of(Range.of(Scan.ENDS));
      case APPLIED ->
          tags.isEmpty()
              ? scope.taggers().stream()
                  .map(tagger -> Range.of(Scan.APPLIED_BY_TAGGER, tagger.id()))
              : tags.stream().map(tag -> Range.of(Scan.APPLIED_WITH_TAG, tag.value()));
    };
  }

  /** No scan has one entity's taggings by time, so all are read and the first are kept. */
  private CompletableFuture<Slice<Tagging>> listed(Set<TagId> tags, Effort effort) {
    var first =
        new FirstTaggings(
            keys -> effort.taggings(keys.stream().filter(key -> keeps(tags, key.tag())).toList()),
            tagging -> keeps(tags, tagging.tag()) && admits(tagging),
            tagging -> from == null || axis.compare(positionOf(tagging), from) >= 0,
            inOrder(),
            limit + 1);
    return new TaggingsOfEntities(effort, scope)
        .visit(first)
        .thenCompose(
            done ->
                first.isExact()
                    ? completedFuture(
                        Slice.of(first.inOrder(), limit, this::keyOf).withTotal(first.total()))
                    : listed(tags, effort));
  }

  private CompletableFuture<Slice<NamedTagging>> named(Slice<Tagging> slice) {
    return asking
        .tags(slice.items().stream().map(Tagging::tag).collect(toSet()))
        .thenApply(
            tags ->
                new Slice<>(
                    slice.items().stream()
                        .flatMap(
                            tagging ->
                                Stream.ofNullable(tags.get(tagging.tag()))
                                    .map(tag -> new NamedTagging(tagging, TagBrief.of(tag))))
                        .toList(),
                    slice.next(),
                    slice.total()));
  }

  private boolean keeps(Set<TagId> tags, TagId tag) {
    return search.tags().isEmpty() || tags.contains(asking.merges().targetOf(tag));
  }

  private boolean admits(Tagging tagging) {
    return (search.statuses().isEmpty() || search.statuses().contains(tagging.status()))
        && search
            .time()
            .of(tagging)
            .filter(time -> search.from() == null || Times.reached(search.from(), time))
            .filter(time -> !Times.reached(search.to(), time))
            .isPresent();
  }

  private Comparator<Tagging> inOrder() {
    return search.order().of(comparing(this::timeOf).thenComparing(this::listedKey));
  }

  /** A scan of a merge's target has the source's taggings where they will be once they move. */
  private TaggingKey listedKey(Tagging tagging) {
    return scansByTag()
        ? tagging.movedTo(asking.merges().targetOf(tagging.tag())).key()
        : tagging.key();
  }

  private Instant timeOf(Tagging tagging) {
    return search.time().of(tagging).orElseThrow();
  }

  private Bound positionOf(Tagging tagging) {
    return new Bound(keyOf(tagging), true);
  }

  private List<String> keyOf(Tagging tagging) {
    return List.of(
        ScanKey.timePart(timeOf(tagging)),
        tagging.entity().type().value(),
        tagging.entity().id(),
        listedKey(tagging).tag().value(),
        tagging.tagger().id());
  }

  private static @Nullable Bound bound(@Nullable Instant time, boolean inclusive) {
    return time == null ? null : new Bound(List.of(ScanKey.timePart(time)), inclusive);
  }
}
