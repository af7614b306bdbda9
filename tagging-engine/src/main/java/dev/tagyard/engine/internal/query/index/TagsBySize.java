package dev.tagyard.engine.internal.query.index;

import static java.util.Objects.requireNonNull;

import dev.tagyard.domain.Text;
import dev.tagyard.domain.catalog.Tag;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Tags by number of entities descending, then by name. Most tags of a large catalog share a few
 * small sizes, and a page needs only the first names of each size. Remove a tag before its size or
 * record changes.
 */
final class TagsBySize {
  private final NavigableMap<Integer, SizeGroup> groups = new TreeMap<>(Comparator.reverseOrder());

  /** Whether a tag could still reach the page. If it cannot, neither can any tag after it. */
  interface Cutoff {
    boolean test(long size, String name);
  }

  private static final class SizeGroup {
    final NavigableMap<String, IndexedTag> byName = new TreeMap<>(Text::compare);

    /** Those with no record, or whose name another has taken. */
    final Set<IndexedTag> others = new HashSet<>();
  }

  void add(IndexedTag tag) {
    SizeGroup group = groups.computeIfAbsent(tag.size(), size -> new SizeGroup());
    String name = nameOf(tag);
    // Two tags can share a name while the log is replayed during a build.
    if (name == null || group.byName.putIfAbsent(name, tag) != null) {
      group.others.add(tag);
    }
  }

  void remove(IndexedTag tag) {
    SizeGroup group = requireNonNull(groups.get(tag.size()));
    if (!group.others.remove(tag)) {
      group.byName.remove(requireNonNull(nameOf(tag)));
    }
    if (group.byName.isEmpty() && group.others.isEmpty()) {
      groups.remove(tag.size());
    }
  }

  /**
   * Visits each tag that has this name prefix or has no record, until the cutoff is reached.
   *
   * @param visitor says whether to go on
   * @return whether it got to the end
   */
  boolean visit(String prefix, Cutoff cutoff, Predicate<IndexedTag> visitor) {
    for (Map.Entry<Integer, SizeGroup> group : groups.entrySet()) {
      int size = group.getKey();
      if (!cutoff.test(size, "")) {
        break;
      }
      if (!group.getValue().others.stream()
          .filter(tag -> mayStartWith(tag, prefix))
          .allMatch(visitor)) {
        return false;
      }
      for (Map.Entry<String, IndexedTag> named :
          group.getValue().byName.tailMap(prefix).entrySet()) {
        if (!named.getKey().startsWith(prefix) || !cutoff.test(size, named.getKey())) {
          break;
        }
        if (!visitor.test(named.getValue())) {
          return false;
        }
      }
    }
    return true;
  }

  private static boolean mayStartWith(IndexedTag tag, String prefix) {
    String name = nameOf(tag);
    return name == null || name.startsWith(prefix);
  }

  private static @Nullable String nameOf(IndexedTag tag) {
    Tag record = tag.record();
    return record == null ? null : record.name().value();
  }
}
