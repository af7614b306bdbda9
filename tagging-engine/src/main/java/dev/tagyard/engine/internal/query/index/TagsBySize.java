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
 * Tags from the largest down, and then by name. Most of a large catalog ties at a few small sizes,
 * and a page needs only the first names of a tie. Remove a tag before its size or record changes.
 */
final class TagsBySize {
  private final NavigableMap<Integer, Tie> ties = new TreeMap<>(Comparator.reverseOrder());

  /** Whether a tag could still matter. If not, neither could any after it. */
  interface Worthwhile {
    boolean test(long size, String name);
  }

  private static final class Tie {
    final NavigableMap<String, IndexedTag> byName = new TreeMap<>(Text::compare);

    /** Those with no record, or whose name another has taken. */
    final Set<IndexedTag> others = new HashSet<>();
  }

  void add(IndexedTag tag) {
    Tie tie = ties.computeIfAbsent(tag.size(), size -> new Tie());
    String name = nameOf(tag);
    // Two tags can have one name while the log is replayed over a later scan.
    if (name == null || tie.byName.putIfAbsent(name, tag) != null) {
      tie.others.add(tag);
    }
  }

  void remove(IndexedTag tag) {
    Tie tie = requireNonNull(ties.get(tag.size()));
    if (!tie.others.remove(tag)) {
      tie.byName.remove(requireNonNull(nameOf(tag)));
    }
    if (tie.byName.isEmpty() && tie.others.isEmpty()) {
      ties.remove(tag.size());
    }
  }

  /**
   * Visits each tag whose name has this prefix, or that has no record, while it is worthwhile.
   *
   * @param visitor says whether to go on
   * @return whether it got to the end
   */
  boolean visit(String prefix, Worthwhile worthwhile, Predicate<IndexedTag> visitor) {
    for (Map.Entry<Integer, Tie> tie : ties.entrySet()) {
      int size = tie.getKey();
      if (!worthwhile.test(size, "")) {
        break;
      }
      if (!tie.getValue().others.stream()
          .filter(tag -> mayStartWith(tag, prefix))
          .allMatch(visitor)) {
        return false;
      }
      for (Map.Entry<String, IndexedTag> named : tie.getValue().byName.tailMap(prefix).entrySet()) {
        if (!named.getKey().startsWith(prefix) || !worthwhile.test(size, named.getKey())) {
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
