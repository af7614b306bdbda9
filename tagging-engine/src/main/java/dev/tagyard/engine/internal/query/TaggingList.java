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
import dev.tagyard.engine.internal.query.scan.KeyOrder;
import dev.tagyard.engine.internal.query.scan.LeapfrogMerge;
import dev.tagyard.engine.internal.query.scan.Source;
import dev.tagyard.engine.internal.query.scan.StoreReader;
import dev.tagyard.engine.internal.query.scan.StoreResult;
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
  private final QueryContext context;
  private final TaggingSearch search;
  private final Scope scope;
  private final int limit;
  private final KeyOrder keyOrder;
  private final Cursors cursors;
  private final @Nullable Bound from;

  TaggingList(QueryContext context, TaggingSearch search) {
    this.context = context;
    this.search = search;
    this.scope = search.scope();
    this.limit = search.paging().limit();
    this.keyOrder = new KeyOrder(Scan.STARTS.parts(), search.order());
    this.cursors =
        new Cursors(
            context.tenant(),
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
    return context
        .resolve(search.tags())
        .thenApply(
            known ->
                known.values().stream()
                    .map(tag -> context.merges().targetOf(tag.id()))
                    .collect(toSet()))
        .thenCompose(
            tags -> scope.entities().isEmpty() ? scanned(tags) : listed(tags, context.reader()))
        .thenCompose(this::named)
        .thenApply(slice -> cursors.page(slice.totalOnlyIf(search.wantsTotal()), context.asOf()));
  }

  private CompletableFuture<Slice<Tagging>> scanned(Set<TagId> tags) {
    return records(tags, from)
        .page(limit, this::keyOf)
        .thenCompose(
            slice ->
                search.wantsTotal() && slice.total() == null
                    ? count(tags).thenCompose(StoreResult::orRefuse).thenApply(slice::withTotal)
                    : completedFuture(slice));
  }

  private CompletableFuture<StoreResult<Long>> count(Set<TagId> tags) {
    return search.statuses().isEmpty()
        ? Walk.mapping(
                new LeapfrogMerge(keyOrder, source(tags), null, context.reader()), key -> key)
            .count()
        : records(tags, null).count();
  }

  private Walk<Tagging> records(Set<TagId> tags, @Nullable Bound start) {
    StoreReader reader = context.reader();
    return new Walk<>(
        new LeapfrogMerge(keyOrder, source(tags), start, reader),
        members -> {
          Set<List<String>> unseen = new HashSet<>(members);
          // Skip a tagging whose time changed after the scan: it now belongs elsewhere in the list.
          return stored(
                  reader,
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
  private CompletableFuture<Stream<Tagging>> stored(StoreReader reader, List<TaggingKey> keys) {
    List<TaggingKey> unmoved =
        keys.stream()
            .flatMap(
                key ->
                    context.merges().sourcesOf(key.tag()).stream()
                        .map(source -> new TaggingKey(key.entity(), source, key.tagger())))
            .toList();
    if (unmoved.isEmpty() || !scansByTag()) {
      return reader.taggings(keys).thenApply(List::stream);
    }
    return reader
        .taggings(unmoved)
        .thenCompose(
            ofSources ->
                reader
                    .head()
                    .thenCompose(head -> reader.taggings(keys))
                    .thenApply(ofTargets -> Stream.concat(ofTargets.stream(), ofSources.stream())));
  }

  private boolean scansByTag() {
    return search.time() == TaggingSearch.Time.APPLIED
        && !search.tags().isEmpty()
        && scope.entities().isEmpty();
  }

  private Source source(Set<TagId> tags) {
    return Source.any(
        keyOrder,
        ranges(tags)
            .map(range -> range.low(bound(search.from(), true)).high(bound(search.to(), false)))
            .map(
                range ->
                    keyOrder
                        .scan(range)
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

  /** No scan lists one entity's taggings by time, so this reads them all and keeps the first. */
  private CompletableFuture<Slice<Tagging>> listed(Set<TagId> tags, StoreReader reader) {
    var first =
        new TopTaggings(
            keys -> reader.taggings(keys.stream().filter(key -> keeps(tags, key.tag())).toList()),
            tagging -> keeps(tags, tagging.tag()) && admits(tagging),
            tagging -> from == null || keyOrder.compare(positionOf(tagging), from) >= 0,
            inOrder(),
            limit + 1);
    return new TaggingsOfEntities(reader, scope)
        .visit(first)
        .thenCompose(
            done ->
                first.isExact()
                    ? completedFuture(
                        Slice.of(first.inOrder(), limit, this::keyOf).withTotal(first.total()))
                    : listed(tags, reader));
  }

  private CompletableFuture<Slice<NamedTagging>> named(Slice<Tagging> slice) {
    return context
        .tags(slice.items().stream().map(Tagging::tag).collect(toSet()))
        .thenApply(
            tags ->
                slice.withItems(
                    slice.items().stream()
                        .flatMap(
                            tagging ->
                                Stream.ofNullable(tags.get(tagging.tag()))
                                    .map(tag -> new NamedTagging(tagging, TagBrief.of(tag))))
                        .toList()));
  }

  private boolean keeps(Set<TagId> tags, TagId tag) {
    return search.tags().isEmpty() || tags.contains(context.merges().targetOf(tag));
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

  /**
   * The key that a tagging sorts by. A scan of a merge's target lists the source's taggings as if
   * they had already moved.
   */
  private TaggingKey listedKey(Tagging tagging) {
    return scansByTag()
        ? tagging.movedTo(context.merges().targetOf(tagging.tag())).key()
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
