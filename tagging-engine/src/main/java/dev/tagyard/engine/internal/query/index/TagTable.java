package dev.tagyard.engine.internal.query.index;

import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagName;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A tenant's tags: by id, by number, by size and by alias. */
final class TagTable {
  private static final int RECORD_BYTES = 280;
  private static final int NAME_BYTES = 104;

  private final Postings<TagId, IndexedTag> postings = new Postings<>(IndexedTag::new);
  private final TagsBySize bySize = new TagsBySize();
  private final TagsByAlias byAlias = new TagsByAlias();
  private long recordBytes;
  private boolean ranked = true;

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
  void describe(TagId id, @Nullable Tag next) {
    IndexedTag tag = open(id);
    recordBytes += bytesOf(next) - bytesOf(tag.record());
    byAlias.remove(tag);
    reorder(tag, () -> tag.setRecord(next));
    byAlias.add(tag);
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
    return postings.bytes() + recordBytes;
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
