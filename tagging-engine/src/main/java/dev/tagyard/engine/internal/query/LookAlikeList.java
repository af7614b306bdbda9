package dev.tagyard.engine.internal.query;

import dev.tagyard.domain.Order;
import dev.tagyard.domain.Page;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.search.LookAlikes;
import dev.tagyard.domain.search.Paging;
import dev.tagyard.domain.search.TagSearch;
import dev.tagyard.engine.internal.query.index.TenantIndex;
import dev.tagyard.engine.internal.query.scan.StoreResult;
import dev.tagyard.engine.internal.query.selection.ScoredPage;
import dev.tagyard.engine.internal.query.selection.Slice;
import dev.tagyard.engine.internal.query.text.FoldedText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the groups of live tags whose names look alike. Each page groups the whole catalog. */
final class LookAlikeList {
  private static final int BYTES_PER_TAG = 200;
  private static final int TAGS_PER_CHARGE = 1_000;
  private static final Comparator<Used> MOST_USED =
      Comparator.comparingLong(Used::entities)
          .reversed()
          .thenComparing(Used::name)
          .thenComparing(Used::id);

  private record Used(TagId id, TagName name, long entities) {}

  /** The key is the least name, since the one in common may not be fit for a cursor. */
  private record Group(String key, List<Used> tags) {}

  private final QueryContext context;
  private final Paging paging;
  private final Cursors cursors;
  private final ScoredPage.@Nullable Scored<Group> after;

  LookAlikeList(QueryContext context, Paging paging) {
    this.context = context;
    this.paging = paging;
    this.cursors =
        new Cursors(
            context.tenant(),
            List.of(Cursors.Form.COUNT, Cursors.Form.TEXT),
            () -> List.of("look-alikes"));
    this.after = ScoredPage.at(cursors.start(paging), key -> new Group(key.get(0), List.of()));
  }

  CompletableFuture<Page<LookAlikes>> page() {
    return context
        .preferIndex(this::fromIndex, this::fromStore)
        .thenApply(this::group)
        .thenCompose(this::counted)
        .thenApply(slice -> cursors.page(slice, context.asOf()));
  }

  private List<Used> fromIndex(TenantIndex index) {
    List<Used> all = new ArrayList<>();
    context
        .catalog()
        .systemTags()
        .forEach(tag -> add(all, tag, index.catalog().counts(tag.id()).entities()));
    index.catalog().forEach((tag, entities) -> add(all, tag, entities));
    return all;
  }

  private CompletableFuture<StoreResult<List<Used>>> fromStore() {
    List<Used> all = new ArrayList<>();
    return new TagWalks(context, TagSearch.everything(), null, tag -> true, context.reader())
        .forEachCounted((tag, entities) -> add(all, tag, entities))
        .thenApply(result -> result.map(count -> all));
  }

  private void add(List<Used> all, Tag tag, long entities) {
    if (!tag.archived()) {
      if (all.size() % TAGS_PER_CHARGE == 0) {
        context.hold((long) TAGS_PER_CHARGE * BYTES_PER_TAG);
      }
      all.add(new Used(tag.id(), tag.name(), entities));
    }
  }

  private Slice<Group> group(List<Used> all) {
    var page =
        new ScoredPage<Group>(
            Comparator.comparing(Group::key, Text::compare), Order.ASC, paging.limit(), after);
    for (List<Used> alike :
        all.stream()
            .collect(Collectors.groupingBy(tag -> FoldedText.lookAlikeKey(tag.name().value())))
            .values()) {
      if (alike.size() > 1) {
        TagName least = Collections.min(alike.stream().map(Used::name).toList());
        page.offer(
            new Group(
                least.value(),
                alike.stream().sorted(MOST_USED).limit(LookAlikes.MAX_TAGS).toList()),
            alike.stream().mapToLong(Used::entities).sum());
      }
    }
    return page.slice(group -> List.of(group.key()))
        .map(ScoredPage.Scored::item)
        .totalOnlyIf(false);
  }

  private CompletableFuture<Slice<LookAlikes>> counted(Slice<Group> groups) {
    List<TagId> ids =
        groups.items().stream().flatMap(group -> group.tags().stream()).map(Used::id).toList();
    return context
        .tags(ids)
        .thenCompose(
            tags ->
                context
                    .reader()
                    .counts(ids)
                    .thenCompose(counts -> context.counted(List.copyOf(tags.values()), counts)))
        .thenApply(
            tags -> tags.stream().collect(Collectors.toMap(tag -> tag.tag().id(), tag -> tag)))
        .thenApply(
            tags ->
                groups.map(
                    group ->
                        new LookAlikes(
                            group.tags().stream()
                                .map(used -> tags.get(used.id()))
                                .filter(Objects::nonNull)
                                .toList())));
  }
}
