package dev.tagyard.engine.internal.query;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toMap;

import dev.tagyard.domain.Order;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.domain.search.TagSearch;
import dev.tagyard.engine.internal.query.scan.KeyOrder;
import dev.tagyard.engine.internal.query.scan.LeapfrogMerge;
import dev.tagyard.engine.internal.query.scan.Source;
import dev.tagyard.engine.internal.query.scan.StoreReader;
import dev.tagyard.engine.internal.query.scan.StoreResult;
import dev.tagyard.engine.internal.query.scan.Walk;
import dev.tagyard.engine.internal.support.Pager;
import dev.tagyard.port.Bound;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the tags that match a {@link TagSearch}, by name, in the store and the system's catalog.
 */
final class TagWalks {
  static final KeyOrder BY_NAME = new KeyOrder(Keyspace.NAMES.parts(), Order.ASC);

  /**
   * With more tags than this in a group, or aliases under a prefix, every name is walked instead.
   */
  private static final int FEW = 1_000;

  private final QueryContext context;
  private final TagSearch search;
  private final @Nullable TagId parent;
  private final Predicate<Tag> admitted;
  private final StoreReader reader;
  private final Map<TagId, Tag> loaded = new HashMap<>();

  /** Takes the parent that the search names, and its whole filter as {@code admitted}. */
  TagWalks(
      QueryContext context,
      TagSearch search,
      @Nullable TagId parent,
      Predicate<Tag> admitted,
      StoreReader reader) {
    this.parent = parent;
    this.admitted = admitted;
    this.context = context;
    this.search = search;
    this.reader = reader;
  }

  static List<String> keyOf(Tag tag) {
    return List.of(tag.name().value(), tag.id().value());
  }

  /** Visits every matching tag, with the number of entities that have it. */
  CompletableFuture<StoreResult<Long>> forEachCounted(ObjLongConsumer<Tag> visitor) {
    return from(null)
        .thenCompose(
            walk ->
                walk.forEachBatch(
                    tags ->
                        reader
                            .counts(tags.stream().map(Tag::id).toList())
                            .thenAccept(
                                counts ->
                                    tags.forEach(
                                        tag ->
                                            visitor.accept(
                                                tag,
                                                counts
                                                    .getOrDefault(tag.id(), TagCounts.ZERO)
                                                    .entities())))));
  }

  CompletableFuture<Walk<Tag>> from(@Nullable Bound start) {
    addLoaded(context.catalog().systemTags());
    return ownNames()
        .thenApply(
            names -> {
              List<Source> sources = new ArrayList<>();
              names.ifPresent(range -> sources.add(BY_NAME.scan(range)));
              sources.add(BY_NAME.listed(loaded.values().stream().map(TagWalks::keyOf).toList()));
              return new Walk<>(
                  new LeapfrogMerge(BY_NAME, Source.any(BY_NAME, sources), start, reader),
                  this::records);
            });
  }

  /**
   * The range of names to scan. Tags that match only by an alias are outside it, so this loads
   * them.
   */
  private CompletableFuture<Optional<Range>> ownNames() {
    TagKind own = context.tenant().isSystem() ? TagKind.SYSTEM : TagKind.CUSTOM;
    if (search.kind() != null && search.kind() != own) {
      return completedFuture(Optional.empty());
    }
    if (search.parent().value() != null) {
      return completedFuture(
          Optional.ofNullable(parent).map(id -> Range.of(Keyspace.CHILDREN, id.value())));
    }
    String group = search.group();
    if (group != null) {
      return loadIfFew(Range.of(Keyspace.GROUPS, group), Optional.empty());
    }
    return search.prefix().isEmpty()
        ? completedFuture(Optional.of(Range.of(Keyspace.NAMES)))
        : loadIfFew(
            Pager.startingWith(Keyspace.ALIASES, search.prefix()),
            Optional.of(Pager.startingWith(Keyspace.NAMES, search.prefix())));
  }

  /** Loads the tags in a range and returns {@code rest}, or else returns every name. */
  private CompletableFuture<Optional<Range>> loadIfFew(Range range, Optional<Range> rest) {
    return reader
        .scan(range.limit(FEW))
        .thenCompose(
            keys ->
                keys.size() == FEW
                    ? completedFuture(Optional.of(Range.of(Keyspace.NAMES)))
                    : reader
                        .tags(keys.stream().map(StoreKey::tag).toList())
                        .thenAccept(this::addLoaded)
                        .thenApply(done -> rest));
  }

  private void addLoaded(List<Tag> tags) {
    tags.stream().filter(admitted).forEach(tag -> loaded.put(tag.id(), tag));
  }

  private CompletableFuture<List<Tag>> records(List<List<String>> members) {
    List<StoreKey> keys =
        members.stream().map(member -> new StoreKey(Keyspace.NAMES, member)).toList();
    return reader
        .tags(keys.stream().map(StoreKey::tag).filter(id -> !loaded.containsKey(id)).toList())
        .thenApply(
            read -> {
              Map<TagId, Tag> byId = read.stream().collect(toMap(Tag::id, tag -> tag));
              // Skip a tag that was renamed after the scan: it now belongs elsewhere in the list.
              return keys.stream()
                  .flatMap(
                      key ->
                          Stream.ofNullable(byId.getOrDefault(key.tag(), loaded.get(key.tag())))
                              .filter(tag -> keyOf(tag).equals(key.parts())))
                  .filter(admitted)
                  .toList();
            });
  }
}
