package dev.tagyard.engine.internal.query;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.Page;
import dev.tagyard.domain.catalog.CountedTag;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.domain.search.TagSearch;
import dev.tagyard.engine.internal.query.index.TenantIndex;
import dev.tagyard.engine.internal.query.scan.StoreReader;
import dev.tagyard.engine.internal.query.scan.StoreResult;
import dev.tagyard.engine.internal.query.selection.Ranking;
import dev.tagyard.engine.internal.query.selection.Slice;
import dev.tagyard.port.Bound;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers a {@link TagSearch}. */
final class TagList {
  private final QueryContext context;
  private final TagSearch search;
  private final int limit;
  private final Cursors cursors;
  private final @Nullable Bound from;

  TagList(QueryContext context, TagSearch search) {
    this.context = context;
    this.search = search;
    this.limit = search.paging().limit();
    Supplier<List<?>> filter =
        () ->
            List.of(
                "tags",
                search.prefix(),
                Stream.ofNullable(search.entityType()).toList(),
                Stream.ofNullable(search.kind()).toList(),
                search.includesArchived(),
                search.sort());
    this.cursors =
        isByCount()
            ? Cursors.ranked(context.tenant(), filter)
            : new Cursors(context.tenant(), List.of(Cursors.Form.TEXT, Cursors.Form.TAG), filter);
    this.from = cursors.start(search.paging());
  }

  CompletableFuture<Page<CountedTag>> page() {
    return (isByCount() ? byCount() : byName())
        .thenApply(slice -> cursors.page(slice.totalOnlyIf(false), context.asOf()));
  }

  /** The system's own catalog has no counts, so every tag ties. */
  private boolean isByCount() {
    return search.sort() == TagSearch.Sort.COUNT && !context.tenant().isSystem();
  }

  private CompletableFuture<Slice<CountedTag>> byName() {
    StoreReader reader = context.reader();
    return new TagWalks(context, search, reader)
        .from(from)
        .thenCompose(walk -> walk.page(limit, TagWalks::keyOf))
        .thenCompose(slice -> counted(slice, reader));
  }

  private CompletableFuture<Slice<CountedTag>> byCount() {
    return context.preferIndex(this::rankInIndex, this::rankInStore).thenCompose(this::asStored);
  }

  /**
   * Replaces the index's tag records with stored ones: events do not show that a tag is retiring.
   */
  private CompletableFuture<Slice<CountedTag>> asStored(Slice<CountedTag> slice) {
    return context
        .tags(slice.items().stream().map(item -> item.tag().id()).toList())
        .thenApply(
            stored ->
                slice.map(
                    item ->
                        new CountedTag(
                            stored.getOrDefault(item.tag().id(), item.tag()),
                            item.counts(),
                            item.asOf())));
  }

  private Slice<CountedTag> rankInIndex(TenantIndex index) {
    var ranking = new Ranking(search::admits, limit, from);
    context
        .catalog()
        .systemTags()
        .forEach(tag -> ranking.offer(tag, index.counts(tag.id()).entities()));
    if (search.kind() != TagKind.SYSTEM) {
      index.rankTags(search.prefix(), ranking);
    }
    return ranking
        .slice()
        .map(entry -> new CountedTag(entry.tag(), index.counts(entry.tag().id()), context.asOf()));
  }

  private CompletableFuture<StoreResult<Slice<CountedTag>>> rankInStore() {
    StoreReader reader = context.reader();
    var ranking = new Ranking(search::admits, limit, from);
    Function<List<Tag>, CompletableFuture<Void>> rank =
        tags ->
            countsOf(tags, reader)
                .thenAccept(
                    counts ->
                        tags.forEach(tag -> ranking.offer(tag, counts.apply(tag).entities())));
    return new TagWalks(context, search, reader)
        .from(null)
        .thenCompose(walk -> walk.forEachBatch(rank))
        .thenCompose(
            result ->
                result.then(
                    count ->
                        counted(ranking.slice().map(Ranking.Entry::tag), reader)
                            .thenApply(StoreResult.Complete::new)));
  }

  private CompletableFuture<Slice<CountedTag>> counted(Slice<Tag> slice, StoreReader reader) {
    if (context.tenant().isSystem()) {
      return completedFuture(slice.map(tag -> new CountedTag(tag, null, null)));
    }
    return countsOf(slice.items(), reader)
        .thenApply(
            counts -> slice.map(tag -> new CountedTag(tag, counts.apply(tag), context.asOf())));
  }

  private static CompletableFuture<Function<Tag, TagCounts>> countsOf(
      List<Tag> tags, StoreReader reader) {
    return reader
        .counts(tags.stream().map(Tag::id).toList())
        .thenApply(counts -> tag -> counts.getOrDefault(tag.id(), TagCounts.ZERO));
  }
}
