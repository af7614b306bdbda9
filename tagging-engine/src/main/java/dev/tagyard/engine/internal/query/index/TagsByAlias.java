package dev.tagyard.engine.internal.query.index;

import static java.util.Objects.requireNonNull;

import dev.tagyard.domain.Text;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagName;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Tags by each of their aliases. Remove a tag before its record changes. */
final class TagsByAlias {
  /**
   * Includes the id, because two tags can share an alias while the log is replayed during a build.
   */
  private record Key(String alias, String id) {}

  private final NavigableMap<Key, IndexedTag> tags =
      new TreeMap<>(Comparator.comparing(Key::alias, Text::compare).thenComparing(Key::id));

  void add(IndexedTag tag) {
    keysOf(tag).forEach(key -> tags.put(key, tag));
  }

  void remove(IndexedTag tag) {
    keysOf(tag).forEach(tags::remove);
  }

  /**
   * Visits once each tag that passes the cutoff, and has this prefix in an alias but not its name.
   */
  boolean visit(String prefix, TagsBySize.Cutoff cutoff, Predicate<IndexedTag> visitor) {
    if (prefix.isEmpty()) {
      return true;
    }
    for (Map.Entry<Key, IndexedTag> entry : tags.tailMap(new Key(prefix, "")).entrySet()) {
      String alias = entry.getKey().alias();
      if (!alias.startsWith(prefix)) {
        break;
      }
      IndexedTag tag = entry.getValue();
      Tag record = requireNonNull(tag.record());
      if (cutoff.test(tag.size(), record.name().value())
          && alias.equals(firstNameWith(prefix, record))
          && !visitor.test(tag)) {
        return false;
      }
    }
    return true;
  }

  private static String firstNameWith(String prefix, Tag record) {
    return record.names().stream()
        .map(TagName::value)
        .filter(name -> name.startsWith(prefix))
        .findFirst()
        .orElseThrow();
  }

  private static List<Key> keysOf(IndexedTag tag) {
    Tag record = tag.record();
    return record == null
        ? List.of()
        : record.aliases().stream()
            .map(alias -> new Key(alias.value(), tag.key().value()))
            .toList();
  }
}
