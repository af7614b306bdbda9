package dev.tagyard.engine.internal.query;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.catalog.CountedTag;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.engine.internal.query.index.IndexedCatalog;
import dev.tagyard.engine.internal.query.selection.Slice;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/**
 * A page of tags with their counts.
 *
 * @param abridged whether the records are the index's, and must be read again
 */
record ListedTags(Slice<Tag> slice, Map<TagId, TagCounts> counts, boolean abridged) {
  static ListedTags fromIndex(Slice<Tag> slice, IndexedCatalog catalog) {
    return new ListedTags(
        slice,
        slice.items().stream()
            .map(Tag::id)
            .distinct()
            .collect(Collectors.toMap(id -> id, catalog::counts)),
        true);
  }

  static CompletableFuture<ListedTags> fromStore(Slice<Tag> slice, QueryContext context) {
    return context
        .reader()
        .counts(
            context.tenant().isSystem() ? List.of() : slice.items().stream().map(Tag::id).toList())
        .thenApply(counts -> new ListedTags(slice, counts, false));
  }

  /** Leaves out a tag that has been deleted since the index was read. */
  CompletableFuture<Slice<CountedTag>> counted(QueryContext context) {
    List<TagId> ids = slice.items().stream().map(Tag::id).toList();
    return (abridged
            ? context
                .tags(ids)
                .thenApply(
                    stored -> ids.stream().map(stored::get).filter(Objects::nonNull).toList())
            : completedFuture(slice.items()))
        .thenCompose(tags -> context.counted(tags, counts))
        .thenApply(slice::withItems);
  }
}
