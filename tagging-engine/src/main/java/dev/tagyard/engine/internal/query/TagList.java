package dev.tagyard.engine.internal.query;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.Page;
import dev.tagyard.domain.catalog.CountedTag;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.domain.search.TagSearch;
import dev.tagyard.engine.internal.query.index.TenantIndex;
import dev.tagyard.engine.internal.query.scan.Effort;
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
  private final Asking asking;
  private final TagSearch search;
  private final int limit;
  private final Cursors cursors;
  private final @Nullable Bound from;

  TagList(Asking asking, TagSearch search) {
    this.asking = asking;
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
            ? Cursors.ranked(asking.tenant(), filter)
            : new Cursors(asking.tenant(), List.of(Cursors.Form.TEXT, Cursors.Form.TEXT), filter);
    this.from = cursors.start(search.paging());
  }

  CompletableFuture<Page<CountedTag>> page() {
    return (isByCount() ? byCount() : byName()).thenApply(slice -> asking.page(slice, cursors));
  }

  /** The system's own catalog has no counts, so every tag ties. */
  private boolean isByCount() {
    return search.sort() == TagSearch.Sort.COUNT && !asking.tenant().isSystem();
  }

  private CompletableFuture<Slice<CountedTag>> byName() {
    Effort effort = asking.effort();
    return new TagWalks(asking, search, effort)
        .from(from)
        .thenCompose(walk -> walk.page(limit, TagWalks::keyOf))
        .thenCompose(slice -> counted(slice, effort));
  }

  private CompletableFuture<Slice<CountedTag>> byCount() {
    return asking.preferIndex(this::rankInIndex, this::rankInStore).thenCompose(this::asStored);
  }

  /** The index has its tags from events, which do not say whether one is retiring. */
  private CompletableFuture<Slice<CountedTag>> asStored(Slice<CountedTag> slice) {
    return asking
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
    asking
        .catalog()
        .systemTags()
        .forEach(tag -> ranking.offer(tag, index.counts(tag.id()).entities()));
    if (search.kind() != TagKind.SYSTEM) {
      index.rankTags(search.prefix(), ranking);
    }
    return ranking
        .slice()
        .map(entry -> new CountedTag(entry.tag(), index.counts(entry.tag().id()), asking.asOf()));
  }

  private CompletableFuture<Slice<CountedTag>> rankInStore() {
    Effort effort = asking.effort();
    var ranking = new Ranking(search::admits, limit, from);
    Function<List<Tag>, CompletableFuture<Void>> rank =
        tags ->
            countsOf(tags, effort)
                .thenAccept(
                    counts ->
                        tags.forEach(tag -> ranking.offer(tag, counts.apply(tag).entities())));
    return new TagWalks(asking, search, effort)
        .from(null)
        .thenCompose(walk -> walk.forEachBatch(rank))
        .thenCompose(done -> counted(ranking.slice().map(Ranking.Entry::tag), effort));
  }

  private CompletableFuture<Slice<CountedTag>> counted(Slice<Tag> slice, Effort effort) {
    if (asking.tenant().isSystem()) {
      return completedFuture(slice.map(tag -> new CountedTag(tag, null, null)));
    }
    return countsOf(slice.items(), effort)
        .thenApply(
            counts -> slice.map(tag -> new CountedTag(tag, counts.apply(tag), asking.asOf())));
  }

  private static CompletableFuture<Function<Tag, TagCounts>> countsOf(
      List<Tag> tags, Effort effort) {
    return effort
        .counts(tags.stream().map(Tag::id).toList())
        .thenApply(counts -> tag -> counts.getOrDefault(tag.id(), TagCounts.ZERO));
  }
}
