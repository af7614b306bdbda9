package dev.tagyard.engine.internal.query.index;

import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.entity.EntityType;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.roaringbitmap.RoaringBitmap;

/**
 * A tenant's active taggings, as an inverted index (a bitmap of entities for each tag, tagger and
 * type) and a forward index (an array of taggings for each entity). Adding and removing are
 * idempotent, so events can be replayed over a scan that has already seen some of them.
 */
final class ActiveTaggings {
  private static final int EMPTY_BYTES = 2_048;
  private static final int ARRAY_HEADER_BYTES = 16;
  private static final int SMALL_TAIL = 256;

  /** Renumbering rewrites the whole index, so it waits until 1 in this many entities needs it. */
  private static final int DISORDER_SHARE = 8;

  private final TagTable tags = new TagTable();
  private final Postings<String, Posting<String>> taggers = new Postings<>(Posting::new);
  private final Postings<String, Posting<String>> types = new Postings<>(Posting::new);
  private final Posting<String> tagged = new Posting<>("tagged", 0);
  private final Posting<String> shared = new Posting<>("shared", 0);
  private EntityIds ids = new EntityIds();
  private long[][] rows = {};
  private int[] tagCounts = {};
  private long size;

  /**
   * Returns an entity's number, assigning one if needed. It is cheapest to do so in entity order.
   */
  int number(String type, String id) {
    byte[] key = EntityIds.key(type, id);
    int entity = ids.find(key);
    if (entity < 0) {
      entity = ids.add(key);
      if (entity == rows.length) {
        rows = Arrays.copyOf(rows, entity + entity / 4 + 8);
        tagCounts = Arrays.copyOf(tagCounts, rows.length);
      }
      rows[entity] = TaggingRows.NONE;
    }
    return entity;
  }

  void add(String type, String id, TagId tagId, String taggerId) {
    int entity = number(type, id);
    IndexedTag tag = tags.open(tagId);
    Posting<String> tagger = taggers.open(taggerId);
    long[] before = rows[entity];
    long row = TaggingRows.of(tag.number(), tagger.number());
    int index = Arrays.binarySearch(before, row);
    if (index >= 0) {
      return;
    }
    rows[entity] = TaggingRows.inserting(before, -index - 1, row);
    size++;
    tag.countTaggings(1);
    taggers.add(tagger, entity);
    if (!TaggingRows.hasTag(before, tag.number())) {
      tags.gain(tag, entity);
      tagCounts[entity]++;
    }
    if (before.length == 0) {
      tagged.add(entity);
      types.add(types.open(type), entity);
    } else if (TaggingRows.tagger(before[0]) != tagger.number()) {
      shared.add(entity);
    }
  }

  void remove(String type, String id, TagId tagId, String taggerId) {
    int entity = ids.find(EntityIds.key(type, id));
    IndexedTag tag = tags.find(tagId);
    Posting<String> tagger = taggers.find(taggerId);
    if (entity < 0 || tag == null || tagger == null) {
      return;
    }
    int index = Arrays.binarySearch(rows[entity], TaggingRows.of(tag.number(), tagger.number()));
    if (index < 0) {
      return;
    }
    long[] after = TaggingRows.removing(rows[entity], index);
    rows[entity] = after;
    size--;
    tag.countTaggings(-1);
    if (!TaggingRows.hasTag(after, tag.number())) {
      tags.lose(tag, entity);
      tagCounts[entity]--;
    }
    if (!TaggingRows.hasTagger(after, tagger.number())) {
      leave(taggers, tagger, entity);
    }
    if (!TaggingRows.hasSeveralTaggers(after)) {
      shared.remove(entity);
    }
    if (after.length == 0) {
      tagged.remove(entity);
      leave(types, types.open(type), entity);
    }
  }

  /** Renumbers the entities if enough of them are out of order or have no tags left. */
  void compactIfNeeded() {
    int outOfPlace = (ids.size() - ids.sorted()) + (ids.size() - tagged.size());
    if (outOfPlace > Math.max(SMALL_TAIL, ids.size() / DISORDER_SHARE)) {
      renumber();
    }
  }

  void renumber() {
    var newIds = new EntityIds();
    long[][] newRows = new long[tagged.size()][];
    int[] newTagCounts = new int[tagged.size()];
    int[] numbers = new int[ids.size()];
    ids.forEachInOrder(
        entity -> {
          if (rows[entity].length > 0) {
            int number = newIds.add(ids.keyOf(entity));
            numbers[entity] = number;
            newRows[number] = rows[entity];
            newTagCounts[number] = tagCounts[entity];
          }
        });
    ids = newIds;
    rows = newRows;
    tagCounts = newTagCounts;
    tags.renumber(numbers);
    taggers.renumber(numbers);
    types.renumber(numbers);
    tagged.renumber(numbers);
    shared.renumber(numbers);
  }

  EntityIds ids() {
    return ids;
  }

  TagTable tags() {
    return tags;
  }

  Postings<String, Posting<String>> taggers() {
    return taggers;
  }

  long[] rowsOf(int entity) {
    return rows[entity];
  }

  /** How many tags the entity has. */
  int tagCount(int entity) {
    return tagCounts[entity];
  }

  /** The entities that have a tag. */
  Posting<String> tagged() {
    return tagged;
  }

  /** The entities that more than one tagger has tagged. */
  RoaringBitmap shared() {
    return shared.entities();
  }

  /** The tagged entities of these types, or of any if there are none. */
  RoaringBitmap ofTypes(List<EntityType> listed) {
    return listed.isEmpty()
        ? tagged.entities()
        : Bitmaps.union(
            listed.stream()
                .map(type -> types.find(type.value()))
                .filter(Objects::nonNull)
                .map(Posting::entities));
  }

  long size() {
    return size;
  }

  /** An estimate of the heap that it holds, meant to err on the high side. */
  long bytes() {
    long forward = 8L * rows.length + (long) ARRAY_HEADER_BYTES * tagged.size() + 8 * size;
    long postings =
        tags.bytes() + taggers.bytes() + types.bytes() + tagged.bytes() + shared.bytes();
    return EMPTY_BYTES + ids.bytes() + forward + postings;
  }

  private static void leave(
      Postings<String, Posting<String>> postings, Posting<String> posting, int entity) {
    postings.remove(posting, entity);
    postings.dropIfEmpty(posting);
  }
}
