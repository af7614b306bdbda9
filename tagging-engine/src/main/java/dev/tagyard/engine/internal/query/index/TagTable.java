package dev.tagyard.engine.internal.query.index;

import static java.util.Objects.requireNonNull;

import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.entity.EntityTypes;
import dev.tagyard.domain.schedule.ScheduleDefaults;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A tenant's tags: by id, by number, by size, by alias, by parent, by group and by the words of
 * their names.
 */
final class TagTable {
  private static final int RECORD_BYTES = 72;
  private static final int NAME_BYTES = 104;
  private static final int TEXT_BYTES = 44;
  private static final int MEMBER_BYTES = 48;
  private static final int SET_BYTES = 250;

  private final Postings<TagId, IndexedTag> postings = new Postings<>(IndexedTag::new);
  private final TagsBySize bySize = new TagsBySize();
  private final TagsByAlias byAlias = new TagsByAlias();
  private final Map<TagId, Set<TagId>> children = new HashMap<>();
  private final Map<String, Set<TagId>> groups = new HashMap<>();
  private WordIndex words = new WordIndex();
  private int outdatedRecords;
  private long recordBytes;
  private boolean ranked = true;

  @Nullable IndexedTag find(TagId id) {
    return postings.find(id);
  }

  /** Null for a number that is not in use. */
  @Nullable IndexedTag find(int number) {
    return postings.find(number);
  }

  IndexedTag get(int number) {
    return postings.get(number);
  }

  Collection<IndexedTag> all() {
    return postings.all();
  }

  /** Visits the tenant's own tags. */
  void forEachRecord(BiConsumer<Tag, IndexedTag> visitor) {
    for (int number = 0; number < capacity(); number++) {
      IndexedTag tag = find(number);
      Tag record = tag == null ? null : tag.record();
      if (tag != null && record != null) {
        visitor.accept(record, tag);
      }
    }
  }

  Set<TagId> childrenOf(TagId parent) {
    return children.getOrDefault(parent, Set.of());
  }

  Set<TagId> inGroup(String groupKey) {
    return groups.getOrDefault(groupKey, Set.of());
  }

  WordIndex words() {
    return words;
  }

  IndexedTag open(TagId id) {
    IndexedTag tag = postings.find(id);
    if (tag == null) {
      tag = postings.open(id);
      rank(tag);
    }
    return tag;
  }

  void gain(IndexedTag tag, int entity) {
    reorder(tag, () -> postings.add(tag, entity));
  }

  void lose(IndexedTag tag, int entity) {
    reorder(tag, () -> postings.remove(tag, entity));
    dropIfUnused(tag);
  }

  /** Sets a tag's record, which is null once it has been deleted. */
  void describe(TagId id, @Nullable Tag whole) {
    IndexedTag tag = open(id);
    Tag before = tag.record();
    Tag next = whole == null ? null : abridge(whole, tag.key());
    recordBytes += bytesOf(next) - bytesOf(before);
    byAlias.remove(tag);
    reorder(tag, () -> tag.setRecord(next));
    byAlias.add(tag);
    move(
        children,
        tag.key(),
        before == null ? null : before.parent(),
        next == null ? null : next.parent());
    move(
        groups,
        tag.key(),
        before == null ? null : before.groupKey(),
        next == null ? null : next.groupKey());
    if (next != null) {
      words.add(tag.number(), next);
    }
    if (before != null && ++outdatedRecords > postings.all().size() / 2) {
      rebuildWords();
    }
    dropIfUnused(tag);
  }

  /** As {@link TagsBySize#visit}, and then the tags that match only by an alias. */
  boolean visit(String prefix, TagsBySize.Cutoff cutoff, Predicate<IndexedTag> visitor) {
    return bySize.visit(prefix, cutoff, visitor) && byAlias.visit(prefix, cutoff, visitor);
  }

  /** Stops an empty table from ordering its tags by size, which is most of the cost of a gain. */
  void suspendRanking() {
    ranked = false;
  }

  /** Must follow {@link #suspendRanking} before any {@link #visit}. */
  void resumeRanking() {
    ranked = true;
    postings.all().forEach(bySize::add);
  }

  void renumber(int[] numbers) {
    postings.renumber(numbers);
  }

  /** An exclusive upper bound on the tags' numbers. */
  int capacity() {
    return postings.capacity();
  }

  long bytes() {
    return postings.bytes()
        + recordBytes
        + words.bytes()
        + (long) SET_BYTES * (children.size() + groups.size());
  }

  /**
   * Keeps the fields that questions use, and shares what it can, since a catalog may be very large.
   */
  private Tag abridge(Tag tag, TagId id) {
    String name = tag.name().value();
    TagId parent = tag.parent();
    IndexedTag known = parent == null ? null : find(parent);
    return new Tag(
        id,
        tag.kind(),
        tag.name(),
        tag.label().equals(name) ? name : tag.label(),
        null,
        tag.color(),
        tag.entityTypes().isAny() ? EntityTypes.ANY : tag.entityTypes(),
        tag.group(),
        ScheduleDefaults.NONE,
        tag.aliases(),
        tag.status(),
        null,
        JsonText.EMPTY,
        Instant.EPOCH,
        known == null ? parent : known.key());
  }

  private static <K> void move(
      Map<K, Set<TagId>> sets, TagId tag, @Nullable K from, @Nullable K to) {
    if (from != null) {
      requireNonNull(sets.get(from)).remove(tag);
      sets.remove(from, Set.of());
    }
    if (to != null) {
      sets.computeIfAbsent(to, unused -> new HashSet<>()).add(tag);
    }
  }

  private void rebuildWords() {
    words = new WordIndex();
    outdatedRecords = 0;
    forEachRecord((record, tag) -> words.add(tag.number(), record));
  }

  private void reorder(IndexedTag tag, Runnable change) {
    unrank(tag);
    change.run();
    rank(tag);
  }

  private void rank(IndexedTag tag) {
    if (ranked) {
      bySize.add(tag);
    }
  }

  private void unrank(IndexedTag tag) {
    if (ranked) {
      bySize.remove(tag);
    }
  }

  private void dropIfUnused(IndexedTag tag) {
    if (tag.size() == 0 && tag.record() == null) {
      unrank(tag);
      postings.dropIfEmpty(tag);
    }
  }

  private static long bytesOf(@Nullable Tag tag) {
    if (tag == null) {
      return 0;
    }
    long names =
        Stream.concat(tag.names().stream().map(TagName::value), tag.entityTypes().names().stream())
            .mapToLong(name -> NAME_BYTES + Text.utf8Length(name))
            .sum();
    long texts =
        Stream.of(
                tag.label().equals(tag.name().value()) ? null : tag.label(),
                tag.color(),
                tag.group())
            .filter(Objects::nonNull)
            .mapToLong(text -> TEXT_BYTES + Text.utf8Length(text))
            .sum();
    return RECORD_BYTES
        + names
        + texts
        + (tag.parent() == null ? 0 : MEMBER_BYTES)
        + (tag.group() == null ? 0 : MEMBER_BYTES);
  }
}
