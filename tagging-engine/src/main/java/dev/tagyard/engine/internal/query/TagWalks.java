package dev.tagyard.engine.internal.query;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toMap;

import dev.tagyard.domain.Order;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.domain.search.TagSearch;
import dev.tagyard.engine.internal.query.scan.Axis;
import dev.tagyard.engine.internal.query.scan.Effort;
import dev.tagyard.engine.internal.query.scan.Merge;
import dev.tagyard.engine.internal.query.scan.Source;
import dev.tagyard.engine.internal.query.scan.Walk;
import dev.tagyard.port.Bound;
import dev.tagyard.port.Range;
import dev.tagyard.port.Scan;
import dev.tagyard.port.ScanKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tags that a {@link TagSearch} admits, by name, from the store and the system's catalog. */
final class TagWalks {
  private static final Axis BY_NAME = new Axis(Scan.NAMES.parts(), Order.ASC);

  /** With more aliases than this under a prefix, every name is walked instead. */
  private static final int FEW_ALIASES = 1_000;

  private static final int FIRST_CONTROL = 0x7F;
  private static final int AFTER_CONTROLS = 0xA0;

  private final Asking asking;
  private final TagSearch search;
  private final Effort effort;
  private final Map<TagId, Tag> atHand = new HashMap<>();

  TagWalks(Asking asking, TagSearch search, Effort effort) {
    this.asking = asking;
    this.search = search;
    this.effort = effort;
  }

  static List<String> keyOf(Tag tag) {
    return List.of(tag.name().value(), tag.id().value());
  }

  CompletableFuture<Walk<Tag>> from(@Nullable Bound start) {
    hold(asking.catalog().systemTags());
    return ownNames()
        .thenApply(
            names -> {
              List<Source> sources = new ArrayList<>();
              names.ifPresent(range -> sources.add(BY_NAME.scan(range)));
              sources.add(BY_NAME.listed(atHand.values().stream().map(TagWalks::keyOf).toList()));
              return new Walk<>(
                  new Merge(BY_NAME, Source.any(BY_NAME, sources), start, effort), this::records);
            });
  }

  /**
   * The names to scan. A tag that only an alias puts in the list lies outside them, and is held.
   */
  private CompletableFuture<Optional<Range>> ownNames() {
    TagKind own = asking.tenant().isSystem() ? TagKind.SYSTEM : TagKind.CUSTOM;
    if (search.kind() != null && search.kind() != own) {
      return completedFuture(Optional.empty());
    }
    Optional<Range> everyName = Optional.of(Range.of(Scan.NAMES));
    if (search.prefix().isEmpty()) {
      return completedFuture(everyName);
    }
    return effort
        .scan(underPrefix(Scan.ALIASES).limit(FEW_ALIASES))
        .thenCompose(
            aliases ->
                aliases.size() == FEW_ALIASES
                    ? completedFuture(everyName)
                    : effort
                        .tags(aliases.stream().map(ScanKey::tag).toList())
                        .thenAccept(this::hold)
                        .thenApply(done -> Optional.of(underPrefix(Scan.NAMES))));
  }

  private void hold(List<Tag> tags) {
    tags.stream().filter(search::admits).forEach(tag -> atHand.put(tag.id(), tag));
  }

  private CompletableFuture<List<Tag>> records(List<List<String>> members) {
    List<ScanKey> keys = members.stream().map(member -> new ScanKey(Scan.NAMES, member)).toList();
    return effort
        .tags(keys.stream().map(ScanKey::tag).filter(id -> !atHand.containsKey(id)).toList())
        .thenApply(
            read -> {
              Map<TagId, Tag> byId = read.stream().collect(toMap(Tag::id, tag -> tag));
              // One that has been renamed since the scan has another place in the list.
              return keys.stream()
                  .flatMap(
                      key ->
                          Stream.ofNullable(byId.getOrDefault(key.tag(), atHand.get(key.tag())))
                              .filter(tag -> keyOf(tag).equals(key.parts())))
                  .filter(search::admits)
                  .toList();
            });
  }

  private Range underPrefix(Scan scan) {
    return Range.of(scan).low(Bound.including(search.prefix())).high(endOf(search.prefix()));
  }

  /** Just before the first text after all that start with the prefix; null if there is none. */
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
