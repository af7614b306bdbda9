package dev.tagyard.engine.internal.index;

import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.IntIterator;
import org.roaringbitmap.RoaringBitmap;

/** A tenant's tags: by id, by name, and roughly by size, which a write keeps in constant time. */
final class TagTable {
  private static final int RECORD_BYTES = 280;
  private static final int NAME_BYTES = 104;

  /** With more names than this under a prefix, going by size is likely to be done sooner. */
  private static final int FEW_NAMES = 2_000;

  private final Postings<TagId, IndexedTag> postings = new Postings<>(IndexedTag::new);
  private final NavigableMap<String, IndexedTag> byName = new TreeMap<>();
  private final Set<IndexedTag> withoutRecord = new HashSet<>();

  /** The numbers of the tags whose size has so many bits. */
  private final List<RoaringBitmap> sizeClasses = new ArrayList<>();

  private long recordBytes;

  @Nullable IndexedTag find(TagId id) {
    return postings.find(id);
  }

  IndexedTag get(int number) {
    return postings.get(number);
  }

  IndexedTag open(TagId id) {
    IndexedTag tag = postings.find(id);
    if (tag == null) {
      tag = postings.open(id);
      withoutRecord.add(tag);
      classOf(tag).add(tag.number());
    }
    return tag;
  }

  void gain(IndexedTag tag, int entity) {
    resize(tag, () -> postings.add(tag, entity));
  }

  void lose(IndexedTag tag, int entity) {
    resize(tag, () -> postings.remove(tag, entity));
    dropIfUnused(tag);
  }

  /** Sets a tag's record, which is null once it has been deleted. */
  void describe(TagId id, @Nullable Tag next) {
    IndexedTag tag = open(id);
    Tag previous = tag.record();
    if (previous != null) {
      previous.names().forEach(name -> byName.remove(name.value(), tag));
      recordBytes -= bytesOf(previous);
    }
    tag.setRecord(next);
    if (next == null) {
      withoutRecord.add(tag);
      dropIfUnused(tag);
    } else {
      withoutRecord.remove(tag);
      next.names().forEach(name -> byName.put(name.value(), tag));
      recordBytes += bytesOf(next);
    }
  }

  /**
   * Visits at least each tag that has a name with this prefix, or no record, and whose size is
   * still {@code worthwhile}. Large tags tend to come first.
   *
   * @param visitor says whether to go on
   * @return whether it got to the end
   */
  boolean visit(String prefix, LongPredicate worthwhile, Predicate<IndexedTag> visitor) {
    Predicate<IndexedTag> step = tag -> !worthwhile.test(tag.size()) || visitor.test(tag);
    Optional<List<IndexedTag>> named = fewStartingWith(prefix);
    if (named.isPresent()) {
      return named.get().stream().allMatch(step);
    }
    for (int bits = sizeClasses.size() - 1;
        bits >= 0 && worthwhile.test((1L << bits) - 1);
        bits--) {
      for (IntIterator numbers = sizeClasses.get(bits).getIntIterator(); numbers.hasNext(); ) {
        if (!step.test(get(numbers.next()))) {
          return false;
        }
      }
    }
    return true;
  }

  void renumber(int[] numbers) {
    postings.renumber(numbers);
  }

  /** Above every tag's number. */
  int capacity() {
    return postings.capacity();
  }

  long bytes() {
    return postings.bytes() + recordBytes;
  }

  private Optional<List<IndexedTag>> fewStartingWith(String prefix) {
    if (prefix.isEmpty()) {
      return Optional.empty();
    }
    Set<IndexedTag> found = new HashSet<>(withoutRecord);
    for (Map.Entry<String, IndexedTag> named : byName.tailMap(prefix).entrySet()) {
      if (!named.getKey().startsWith(prefix)) {
        break;
      }
      if (found.add(named.getValue()) && found.size() > FEW_NAMES) {
        return Optional.empty();
      }
    }
    return Optional.of(
        found.stream().sorted(Comparator.comparingInt(IndexedTag::size).reversed()).toList());
  }

  private void resize(IndexedTag tag, Runnable change) {
    RoaringBitmap before = classOf(tag);
    int bits = bitsOf(tag);
    change.run();
    if (bitsOf(tag) != bits) {
      before.remove(tag.number());
      classOf(tag).add(tag.number());
    }
  }

  private void dropIfUnused(IndexedTag tag) {
    if (tag.size() == 0 && tag.record() == null) {
      withoutRecord.remove(tag);
      classOf(tag).remove(tag.number());
      postings.dropIfEmpty(tag);
    }
  }

  private RoaringBitmap classOf(IndexedTag tag) {
    while (sizeClasses.size() <= bitsOf(tag)) {
      sizeClasses.add(new RoaringBitmap());
    }
    return sizeClasses.get(bitsOf(tag));
  }

  private static int bitsOf(IndexedTag tag) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(tag.size());
  }

  private static long bytesOf(Tag tag) {
    List<String> names =
        Stream.concat(tag.names().stream().map(TagName::value), tag.entityTypes().names().stream())
            .toList();
    long characters =
        Stream.concat(
                names.stream(), Stream.of(tag.label(), tag.description(), tag.metadata().text()))
            .filter(Objects::nonNull)
            .mapToLong(String::length)
            .sum();
    return RECORD_BYTES + (long) NAME_BYTES * names.size() + 2 * characters;
  }
}
