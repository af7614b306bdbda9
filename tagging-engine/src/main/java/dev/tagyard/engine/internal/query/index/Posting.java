package dev.tagyard.engine.internal.query.index;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.BitSetUtil;
import org.roaringbitmap.RoaringBitmap;

/**
 * A posting list: the entities of one tag, tagger or type. Most are short, and are kept as an
 * array.
 */
class Posting<K> {
  /** The size of an entry of a sparse container, including its spare capacity. */
  private static final int ENTITY_BYTES = 3;

  private static final int CONTAINER_BYTES = 56;
  private static final int BITMAP_BYTES = 96;
  private static final int ARRAY_BYTES = 20;
  private static final int MAX_ARRAY = 32;
  private static final int MAX_SPARSE = 4_096;
  private static final int[] NONE = {};

  private final K key;
  private final int number;

  /** Sorted. It is empty once there is a bitmap. */
  private int[] few = NONE;

  private @Nullable RoaringBitmap many;
  private int size;

  Posting(K key, int number) {
    this.key = key;
    this.number = number;
  }

  /** The entities of all of these. It may be one of their own bitmaps. */
  static RoaringBitmap union(List<? extends Posting<?>> postings) {
    if (postings.size() == 1) {
      return postings.get(0).entities();
    }
    // Setting bits one by one is several times faster than merging many sparse bitmaps.
    var sparse = new BitSet();
    List<RoaringBitmap> all = new ArrayList<>();
    for (Posting<?> posting : postings) {
      if (posting.many == null) {
        for (int entity : posting.few) {
          sparse.set(entity);
        }
      } else if (posting.size <= MAX_SPARSE) {
        Bitmaps.forEach(posting.many, sparse::set);
      } else {
        all.add(posting.many);
      }
    }
    all.add(BitSetUtil.bitmapOf(sparse));
    return Bitmaps.union(all.stream());
  }

  K key() {
    return key;
  }

  int number() {
    return number;
  }

  /** Readers must not change it. */
  RoaringBitmap entities() {
    return many != null ? many : RoaringBitmap.bitmapOf(few);
  }

  boolean contains(int entity) {
    return many != null ? many.contains(entity) : Arrays.binarySearch(few, entity) >= 0;
  }

  /** How many of its entities are in a set. */
  int countIn(RoaringBitmap set) {
    if (many != null) {
      return RoaringBitmap.andCardinality(many, set);
    }
    int count = 0;
    for (int entity : few) {
      count += set.contains(entity) ? 1 : 0;
    }
    return count;
  }

  int size() {
    return size;
  }

  void add(int entity) {
    if (many == null && size == MAX_ARRAY) {
      many = entities();
      few = NONE;
    }
    if (many != null) {
      size += many.checkedAdd(entity) ? 1 : 0;
    } else if (!contains(entity)) {
      few = Arrays.copyOf(few, ++size);
      few[size - 1] = entity;
      Arrays.sort(few);
    }
  }

  void remove(int entity) {
    if (many != null) {
      size -= many.checkedRemove(entity) ? 1 : 0;
    } else {
      few = Arrays.stream(few).filter(other -> other != entity).toArray();
      size = few.length;
    }
  }

  void renumber(int[] numbers) {
    if (many != null) {
      many = Bitmaps.renumbered(many, numbers);
    } else {
      Arrays.setAll(few, i -> numbers[few[i]]);
      Arrays.sort(few);
    }
  }

  long bytes() {
    return many == null
        ? ARRAY_BYTES + (long) Integer.BYTES * size
        : BITMAP_BYTES
            + (long) ENTITY_BYTES * size
            + (long) CONTAINER_BYTES * many.getContainerCount();
  }
}
