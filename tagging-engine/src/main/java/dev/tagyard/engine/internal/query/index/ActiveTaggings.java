package dev.tagyard.engine.internal.query.index;

import static java.util.Objects.requireNonNull;

import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.entity.EntityType;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.StoreKey;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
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
  private final Posting<String> stateful = new Posting<>("stateful", 0);
  private final Posting<String> candidates = new Posting<>("candidates", 0);
  private @Nullable AppliedTimes times;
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
        if (times != null) {
          times.grow(rows.length);
        }
      }
      rows[entity] = TaggingRows.NONE;
    }
    return entity;
  }

  /** Takes the applied time in epoch milliseconds, or {@link AppliedTimes#UNKNOWN}. */
  void add(String type, String id, TagId tagId, String taggerId, long appliedAt) {
    int entity = number(type, id);
    IndexedTag tag = tags.open(tagId);
    Posting<String> tagger = taggers.open(taggerId);
    long[] before = rows[entity];
    long row = TaggingRows.of(tag.number(), tagger.number());
    int index = Arrays.binarySearch(before, row);
    if (times != null && index < 0) {
      times.insert(entity, -index - 1);
    }
    if (times != null && appliedAt != AppliedTimes.UNKNOWN) {
      times.set(entity, index < 0 ? -index - 1 : index, appliedAt);
    }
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
      updateCandidacy(type, entity);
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
    if (times != null) {
      times.remove(entity, index);
    }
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
      updateCandidacy(type, entity);
    }
  }

  void setHasState(String type, String id, boolean hasState) {
    int entity = hasState ? number(type, id) : ids.find(EntityIds.key(type, id));
    if (entity >= 0) {
      if (hasState) {
        stateful.add(entity);
      } else {
        stateful.remove(entity);
      }
      updateCandidacy(type, entity);
    }
  }

  /**
   * Starts to keep applied times. Those of the present rows are unknown until {@link #fillTime}.
   */
  void keepTimes() {
    if (times == null) {
      times = new AppliedTimes(rows);
    }
  }

  /** Sets a row's time from a scan, unless an event has set it. */
  void fillTime(StoreKey key) {
    int entity = ids.find(EntityIds.key(key.part(Keyspace.Part.TYPE), key.part(Keyspace.Part.ID)));
    IndexedTag tag = tags.find(key.tag());
    Posting<String> tagger = taggers.find(key.part(Keyspace.Part.TAGGER));
    if (entity >= 0 && tag != null && tagger != null) {
      int index = Arrays.binarySearch(rows[entity], TaggingRows.of(tag.number(), tagger.number()));
      if (index >= 0 && times().get(entity, index) == AppliedTimes.UNKNOWN) {
        times().set(entity, index, key.time().toEpochMilli());
      }
    }
  }

  /** Renumbers the entities if enough of them are out of order or are no longer candidates. */
  void compactIfNeeded() {
    int outOfPlace = (ids.size() - ids.sorted()) + (ids.size() - candidates.size());
    if (outOfPlace > Math.max(SMALL_TAIL, ids.size() / DISORDER_SHARE)) {
      renumber();
    }
  }

  void renumber() {
    var newIds = new EntityIds();
    long[][] newRows = new long[candidates.size()][];
    int[] newTagCounts = new int[candidates.size()];
    int[] oldNumbers = new int[candidates.size()];
    int[] numbers = new int[ids.size()];
    ids.forEachInOrder(
        entity -> {
          if (candidates.contains(entity)) {
            int number = newIds.add(ids.keyOf(entity));
            numbers[entity] = number;
            oldNumbers[number] = entity;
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
    Stream.of(tagged, shared, stateful, candidates).forEach(posting -> posting.renumber(numbers));
    if (times != null) {
      times.renumber(oldNumbers);
    }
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

  /** Must follow {@link #keepTimes}. */
  AppliedTimes times() {
    return requireNonNull(times);
  }

  RoaringBitmap stateful() {
    return stateful.entities();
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

  /** The entities with a tag or a state, of these types or of any if there are none. */
  RoaringBitmap ofTypes(List<EntityType> listed) {
    return listed.isEmpty()
        ? candidates.entities()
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

    long postings =
        tags.bytes()
            + taggers.bytes()
            + types.bytes()
            + tagged.bytes()
            + shared.bytes()
            + stateful.bytes()
            + candidates.bytes();
    return EMPTY_BYTES
        + ids.bytes()
        + forwardBytes()
        + (times == null ? 0 : timeBytes())
        + postings;
  }

  /** The same, once it keeps the applied times. */
  long bytesWithTimes() {
    return bytes() + (times == null ? timeBytes() : 0);
  }

  private long forwardBytes() {
    return 8L * rows.length + (long) ARRAY_HEADER_BYTES * tagged.size() + 8 * size;
  }

  private long timeBytes() {
    return forwardBytes() + 4L * rows.length;
  }

  private void updateCandidacy(String type, int entity) {
    if (rows[entity].length > 0 || stateful.contains(entity)) {
      candidates.add(entity);
      types.add(types.open(type), entity);
    } else {
      candidates.remove(entity);
      leave(types, types.open(type), entity);
    }
  }

  private static void leave(
      Postings<String, Posting<String>> postings, Posting<String> posting, int entity) {
    postings.remove(posting, entity);
    postings.dropIfEmpty(posting);
  }
}
