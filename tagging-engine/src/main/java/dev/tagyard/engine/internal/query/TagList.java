package dev.tagyard.engine.internal.query;

import dev.tagyard.domain.Page;
import dev.tagyard.domain.catalog.CountedTag;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.search.TagSearch;
import dev.tagyard.engine.internal.query.index.IndexedCatalog;
import dev.tagyard.engine.internal.query.index.TenantIndex;
import dev.tagyard.engine.internal.query.scan.StoreReader;
import dev.tagyard.engine.internal.query.scan.StoreResult;
import dev.tagyard.engine.internal.query.selection.Ranking;
import dev.tagyard.engine.internal.query.selection.Slice;
import dev.tagyard.engine.internal.query.selection.TopN;
import dev.tagyard.engine.internal.query.text.Typeahead;
import dev.tagyard.port.Bound;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers a {@link TagSearch}. */
final class TagList {
  private final QueryContext context;
  private final TagSearch search;
  private final @Nullable TagId parent;
  private final @Nullable Typeahead typeahead;
  private final int limit;
  private final Cursors cursors;
  private final @Nullable Bound from;

  /** The parent is null if the search names none, or one that does not exist. */
  private TagList(QueryContext context, TagSearch search, @Nullable Tag parent) {
    this.context = context;
    this.search = search;
    this.parent = parent == null ? null : parent.id();
    this.typeahead = search.text() == null ? null : new Typeahead(search.text());
    this.limit = search.paging().limit();
    Supplier<List<?>> filter =
        () ->
            List.of(
                "tags",
                search.prefix(),
                search.parent(),
                search.includesArchived(),
                search.sort(),
                Stream.of(search.text(), search.group(), search.entityType(), search.kind())
                    .map(Optional::ofNullable)
                    .toList());
    this.cursors =
        isRanked()
            ? Cursors.ranked(context.tenant(), filter)
            : new Cursors(context.tenant(), List.of(Cursors.Form.TEXT, Cursors.Form.TAG), filter);
    this.from = cursors.start(search.paging());
  }

  static CompletableFuture<Page<CountedTag>> page(QueryContext context, TagSearch search) {
    TagRef parent = search.parent().value();
    return context
        .resolve(Stream.ofNullable(parent).toList())
        .thenCompose(
            known ->
                new TagList(context, search, parent == null ? null : known.get(parent)).page());
  }

  private CompletableFuture<Page<CountedTag>> page() {
    return (isRanked() ? context.preferIndex(this::rankInIndex, this::rankInStore) : byName())
        .thenCompose(listed -> listed.counted(context))
        .thenApply(slice -> cursors.page(slice.totalOnlyIf(false), context.asOf()));
  }

  /** The system's own catalog has no counts, so by count every tag ties. */
  private boolean isRanked() {
    return typeahead != null
        || (search.sort() == TagSearch.Sort.COUNT && !context.tenant().isSystem());
  }

  private boolean admits(Tag tag) {
    boolean inPlace =
        !search.parent().given()
            || (search.parent().value() == null
                ? tag.parent() == null
                : parent != null && parent.equals(tag.parent()));
    return inPlace && search.admits(tag);
  }

  private CompletableFuture<ListedTags> byName() {
    StoreReader reader = context.reader();
    Supplier<CompletableFuture<ListedTags>> fromStore =
        () ->
            walks(reader)
                .from(from)
                .thenCompose(walk -> walk.page(limit, TagWalks::keyOf))
                .thenCompose(slice -> ListedTags.fromStore(slice, context));
    // No scan lists the roots, so the store has to pass over every other tag.
    return search.parent().given() && search.parent().value() == null
        ? context.ifIndexed(this::byNameInIndex, fromStore)
        : fromStore.get();
  }

  private ListedTags byNameInIndex(TenantIndex index) {
    var first = new TopN<>(limit + 1, Comparator.comparing(Tag::name).thenComparing(Tag::id));
    Consumer<Tag> offer =
        tag -> {
          if (admits(tag)
              && (from == null
                  || TagWalks.BY_NAME.compare(new Bound(TagWalks.keyOf(tag), true), from) >= 0)) {
            first.offer(tag);
          }
        };
    context.catalog().systemTags().forEach(offer);
    index.catalog().forEach((tag, entities) -> offer.accept(tag));
    return ListedTags.fromIndex(Slice.of(first.inOrder(), limit, TagWalks::keyOf), index.catalog());
  }

  private ListedTags rankInIndex(TenantIndex index) {
    IndexedCatalog catalog = index.catalog();
    var ranking = new Ranking(this::admits, limit, from);
    context
        .catalog()
        .systemTags()
        .forEach(tag -> offer(ranking, tag, catalog.counts(tag.id()).entities()));
    if (search.kind() != TagKind.SYSTEM) {
      if (typeahead == null) {
        catalog.rank(search.prefix(), ranking);
      } else {
        catalog.rank(typeahead, ranking);
      }
    }
    return ListedTags.fromIndex(ranking.slice().map(Ranking.Entry::tag), catalog);
  }

  private CompletableFuture<StoreResult<ListedTags>> rankInStore() {
    var ranking = new Ranking(this::admits, limit, from);
    return walks(context.reader())
        .forEachCounted((tag, entities) -> offer(ranking, tag, entities))
        .thenCompose(
            result ->
                result.then(
                    count ->
                        ListedTags.fromStore(ranking.slice().map(Ranking.Entry::tag), context)
                            .thenApply(StoreResult.Complete::new)));
  }

  private void offer(Ranking ranking, Tag tag, long entities) {
    if (typeahead == null) {
      ranking.offer(tag, entities);
    } else {
      ranking.offer(tag, typeahead.match(tag), entities);
    }
  }

  private TagWalks walks(StoreReader reader) {
    return new TagWalks(context, search, parent, this::admits, reader);
  }
}
