package dev.tagyard.engine.internal.query;

import static java.util.Comparator.comparing;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toSet;

import dev.tagyard.domain.Page;
import dev.tagyard.domain.catalog.TagBrief;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.schedule.Status;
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
import dev.tagyard.port.Head;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers a {@link TaggingSearch}, always from the store. */
final class TaggingList {
  /**
   * A filter's parts are tried at these sizes, so that a list costs about what its best plan does.
   */
  private static final List<Integer> PART_SIZES = List.of(32, 256, 2_048);

  /** How much further the ordered scan gets in each attempt, for each key that a part was given. */
  private static final int SCAN_SHARE = 8;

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
    this.keyOrder = new KeyOrder(Keyspace.STARTS.parts(), search.order());
    this.cursors =
        new Cursors(
            context.tenant(),
            List.of(Form.TIME, Form.TEXT, Form.TEXT, Form.TAG, Form.TEXT),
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
            tags -> scope.entities().isEmpty() ? cheapest(tags, 0) : listed(tags, context.reader()))
        .thenCompose(this::named)
        .thenApply(slice -> cursors.page(slice.totalOnlyIf(search.wantsTotal()), context.asOf()));
  }

  /** Tries the filter's parts and the ordered scan in turn, with more effort each time. */
  private CompletableFuture<Slice<Tagging>> cheapest(Set<TagId> tags, int attempt) {
    StoreReader reader = context.reader();
    FilterParts parts = otherParts(tags, reader);
    if (parts.isEmpty() || attempt == PART_SIZES.size()) {
      return scanned(tags);
    }
    int size = PART_SIZES.get(attempt);
    return parts
        .keys(size)
        .thenCompose(
            keys ->
                keys.isPresent()
                    ? among(keys.get(), tags, reader)
                    : records(tags, from, context.reader((long) SCAN_SHARE * size + 3L * limit))
                        .page(limit, this::keyOf)
                        .thenCompose(
                            slice ->
                                isWhole(slice)
                                    ? completedFuture(slice)
                                    : cheapest(tags, attempt + 1)));
  }

  private boolean isWhole(Slice<Tagging> slice) {
    return search.wantsTotal()
        ? slice.total() != null
        : slice.next() == null || slice.items().size() == limit;
  }

  /** The parts of the filter that the ordered scan does not lead with. */
  private FilterParts otherParts(Set<TagId> tags, StoreReader reader) {
    var parts = new FilterParts(reader);
    // Only the ordered scan follows taggings that move while it reads.
    if (tags.stream().anyMatch(tag -> !context.merges().sourcesOf(tag).isEmpty())) {
      return parts;
    }
    boolean byApplied = search.time() == TaggingSearch.Time.APPLIED;
    if (!byApplied) {
      parts.ranges(tags.stream().map(tag -> Range.of(Keyspace.APPLIED_WITH_TAG, tag.value())));
    }
    if (!byApplied || !tags.isEmpty()) {
      parts.ranges(
          scope.taggers().stream()
              .map(tagger -> Range.of(Keyspace.APPLIED_BY_TAGGER, tagger.id())));
    }
    if (!tags.isEmpty() || !search.statuses().contains(Status.ACTIVE)) {
      parts.ranges(search.statuses().stream().flatMap(status -> rangesWith(status, tags)));
    }
    return parts.types(scope.types());
  }

  /** Ranges in which each tagging of these tags that has this status has a key. */
  private Stream<Range> rangesWith(Status status, Set<TagId> tags) {
    Head head = context.head();
    Instant reached = Times.later(head.time(), context.catalog().settings().setbacks().reached());
    return switch (status) {
      case ACTIVE -> tags.stream().map(tag -> Range.of(Keyspace.ENTITIES_OF_TAG, tag.value()));
      case PENDING ->
          Stream.of(
              Range.of(Keyspace.STARTS)
                  .low(bound(Objects.requireNonNullElse(head.dueAt(), reached), true)));
      case ENDED -> Stream.of(Range.of(Keyspace.ENDS).high(bound(reached, true)));
    };
  }

  /** Sorts the matches among keys that include them all. */
  private CompletableFuture<Slice<Tagging>> among(
      List<TaggingKey> keys, Set<TagId> tags, StoreReader reader) {
    return reader
        .taggings(
            keys.stream()
                .filter(
                    key ->
                        keeps(tags, key.tag())
                            && scope.keeps(key.tagger())
                            && scope.keeps(key.entity()))
                .toList())
        .thenApply(
            found -> {
              List<Tagging> matches =
                  found.stream().filter(this::admits).sorted(inOrder()).toList();
              List<Tagging> rest = matches.stream().filter(this::isAfterCursor).toList();
              return Slice.of(rest, limit, this::keyOf).withTotal(matches.size());
            });
  }

  private boolean isAfterCursor(Tagging tagging) {
    return from == null || keyOrder.compare(positionOf(tagging), from) >= 0;
  }

  private CompletableFuture<Slice<Tagging>> scanned(Set<TagId> tags) {
    return records(tags, from, context.reader())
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
        : records(tags, null, context.reader()).count();
  }

  private Walk<Tagging> records(Set<TagId> tags, @Nullable Bound start, StoreReader reader) {
    return new Walk<>(
        new LeapfrogMerge(keyOrder, source(tags), start, reader),
        members -> {
          Set<List<String>> unseen = new HashSet<>(members);
          // Skip a tagging whose time changed after the scan: it now belongs elsewhere in the list.
          return stored(
                  reader,
                  members.stream()
                      .map(key -> new StoreKey(Keyspace.STARTS, key).tagging())
                      .toList())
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
      case START -> Stream.of(Range.of(Keyspace.STARTS));
      case END -> Stream.of(Range.of(Keyspace.ENDS));
      case APPLIED ->
          tags.isEmpty()
              ? scope.taggers().stream()
                  .map(tagger -> Range.of(Keyspace.APPLIED_BY_TAGGER, tagger.id()))
              : tags.stream().map(tag -> Range.of(Keyspace.APPLIED_WITH_TAG, tag.value()));
    };
  }

  /** No scan lists one entity's taggings by time, so this reads them all and keeps the first. */
  private CompletableFuture<Slice<Tagging>> listed(Set<TagId> tags, StoreReader reader) {
    var first =
        new TopTaggings(
            keys -> reader.taggings(keys.stream().filter(key -> keeps(tags, key.tag())).toList()),
            tagging -> keeps(tags, tagging.tag()) && admits(tagging),
            this::isAfterCursor,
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
        StoreKey.timePart(timeOf(tagging)),
        tagging.entity().type().value(),
        tagging.entity().id(),
        listedKey(tagging).tag().value(),
        tagging.tagger().id());
  }

  private static @Nullable Bound bound(@Nullable Instant time, boolean inclusive) {
    return time == null ? null : new Bound(List.of(StoreKey.timePart(time)), inclusive);
  }
}
