package dev.tagyard.engine.internal.search;

import static java.util.Comparator.comparing;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toSet;

import dev.tagyard.domain.Page;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagBrief;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.schedule.Times;
import dev.tagyard.domain.search.Scope;
import dev.tagyard.domain.search.TaggingSearch;
import dev.tagyard.domain.tagging.NamedTagging;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.engine.internal.merge.Axis;
import dev.tagyard.engine.internal.merge.Effort;
import dev.tagyard.engine.internal.merge.Merge;
import dev.tagyard.engine.internal.merge.Source;
import dev.tagyard.engine.internal.merge.Walk;
import dev.tagyard.engine.internal.search.Cursors.Form;
import dev.tagyard.engine.internal.selection.Slice;
import dev.tagyard.engine.internal.selection.Top;
import dev.tagyard.port.Bound;
import dev.tagyard.port.Range;
import dev.tagyard.port.Scan;
import dev.tagyard.port.ScanKey;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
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
        .catalog()
        .tags(search.tags())
        .thenApply(known -> known.values().stream().map(Tag::id).collect(toSet()))
        .thenCompose(tags -> scope.entities().isEmpty() ? scanned(tags) : listed(tags))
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
          Set<List<String>> scanned = Set.copyOf(members);
          // One whose time has changed since the scan has another place in the list.
          return effort
              .taggings(
                  members.stream().map(key -> new ScanKey(Scan.STARTS, key).tagging()).toList())
              .thenApply(
                  found ->
                      found.stream()
                          .filter(tagging -> admits(tagging) && scanned.contains(keyOf(tagging)))
                          .sorted(inOrder())
                          .toList());
        });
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
  private CompletableFuture<Slice<Tagging>> listed(Set<TagId> tags) {
    Effort effort = asking.effort();
    var first = new Top<>(limit + 1, inOrder());
    var total = new AtomicLong();
    Consumer<Tagging> note =
        tagging -> {
          total.incrementAndGet();
          if (from == null || axis.compare(positionOf(tagging), from) >= 0) {
            first.offer(tagging);
          }
        };
    return TaggingsOfEntities.forEach(
            effort,
            scope,
            keys ->
                effort
                    .taggings(keys.stream().filter(key -> keeps(tags, key.tag())).toList())
                    .thenAccept(found -> found.stream().filter(this::admits).forEach(note)))
        .thenApply(done -> Slice.of(first.inOrder(), limit, this::keyOf).withTotal(total.get()));
  }

  private CompletableFuture<Slice<NamedTagging>> named(Slice<Tagging> slice) {
    return asking
        .catalog()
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
    return search.tags().isEmpty() || tags.contains(tag);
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
    return search.order().of(comparing(this::timeOf).thenComparing(Tagging::key));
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
        tagging.tag().value(),
        tagging.tagger().id());
  }

  private static @Nullable Bound bound(@Nullable Instant time, boolean inclusive) {
    return time == null ? null : new Bound(List.of(ScanKey.timePart(time)), inclusive);
  }
}
