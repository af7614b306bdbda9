package dev.tagyard.engine.internal.query;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toMap;

import dev.tagyard.domain.Order;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.domain.search.TagSearch;
import dev.tagyard.engine.internal.query.scan.KeyOrder;
import dev.tagyard.engine.internal.query.scan.LeapfrogMerge;
import dev.tagyard.engine.internal.query.scan.Source;
import dev.tagyard.engine.internal.query.scan.StoreReader;
import dev.tagyard.engine.internal.query.scan.Walk;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the tags that match a {@link TagSearch}, by name, in the store and the system's catalog.
 */
final class TagWalks {
  private static final KeyOrder BY_NAME = new KeyOrder(Keyspace.NAMES.parts(), Order.ASC);

  /** With more aliases than this under a prefix, every name is walked instead. */
  private static final int FEW_ALIASES = 1_000;

  private static final int FIRST_CONTROL = 0x7F;
  private static final int AFTER_CONTROLS = 0xA0;

  private final QueryContext context;
  private final TagSearch search;
  private final StoreReader reader;
  private final Map<TagId, Tag> loaded = new HashMap<>();

  TagWalks(QueryContext context, TagSearch search, StoreReader reader) {
    this.context = context;
    this.search = search;
    this.reader = reader;
  }

  static List<String> keyOf(Tag tag) {
    return List.of(tag.name().value(), tag.id().value());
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
    Optional<Range> everyName = Optional.of(Range.of(Keyspace.NAMES));
    if (search.prefix().isEmpty()) {
      return completedFuture(everyName);
    }
    return reader
        .scan(underPrefix(Keyspace.ALIASES).limit(FEW_ALIASES))
        .thenCompose(
            aliases ->
                aliases.size() == FEW_ALIASES
                    ? completedFuture(everyName)
                    : reader
                        .tags(aliases.stream().map(StoreKey::tag).toList())
                        .thenAccept(this::addLoaded)
                        .thenApply(done -> Optional.of(underPrefix(Keyspace.NAMES))));
  }

  private void addLoaded(List<Tag> tags) {
    tags.stream().filter(search::admits).forEach(tag -> loaded.put(tag.id(), tag));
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
                  .filter(search::admits)
                  .toList();
            });
  }

  private Range underPrefix(Keyspace keyspace) {
    return Range.of(keyspace).low(Bound.including(search.prefix())).high(endOf(search.prefix()));
  }

  /** The exclusive upper bound of the texts that start with the prefix; null if there is none. */
  private static @Nullable Bound endOf(String prefix) {
    if (prefix.isEmpty()) {
      return null;
    }
    int last = prefix.codePointBefore(prefix.length());
    String rest = prefix.substring(0, prefix.length() - Character.charCount(last));
    return switch (last + 1) {
      case Character.MAX_CODE_POINT + 1 -> endOf(rest);
      case FIRST_CONTROL -> Bound.excluding(rest + (char) AFTER_CONTROLS);
      case Character.MIN_SURROGATE -> Bound.excluding(rest + (char) (Character.MAX_SURROGATE + 1));
      default -> Bound.excluding(rest + Character.toString(last + 1));
    };
  }
}
