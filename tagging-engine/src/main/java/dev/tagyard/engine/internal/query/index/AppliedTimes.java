package dev.tagyard.engine.internal.query.index;

import java.util.Arrays;
import java.util.BitSet;
import org.roaringbitmap.BitSetUtil;
import org.roaringbitmap.RoaringBitmap;

/**
 * When each row of the forward index was applied, in epoch milliseconds. An index has these only
 * once a question has needed them.
 */
final class AppliedTimes {
  /** For a row whose time has yet to be read from the store. */
  static final long UNKNOWN = -1;

  private long[][] times;

  /** Each entity's latest time. A removal does not lower it. */
  private long[] latest;

  AppliedTimes(long[][] rows) {
    times = new long[rows.length][];
    latest = new long[rows.length];
    Arrays.setAll(times, entity -> unknown(rows[entity] == null ? 0 : rows[entity].length));
  }

  long get(int entity, int index) {
    return times[entity][index];
  }

  /** A time that none of the entity's rows is after. */
  long latest(int entity) {
    return latest[entity];
  }

  /** The entities that may have a row from this time on. */
  RoaringBitmap mayReach(long time) {
    var found = new BitSet(latest.length);
    for (int entity = 0; entity < latest.length; entity++) {
      if (latest[entity] >= time) {
        found.set(entity);
      }
    }
    return BitSetUtil.bitmapOf(found);
  }

  void set(int entity, int index, long time) {
    times[entity][index] = time;
    latest[entity] = Math.max(latest[entity], time);
  }

  void insert(int entity, int index) {
    times[entity] = TaggingRows.inserting(times[entity], index, UNKNOWN);
  }

  void remove(int entity, int index) {
    times[entity] = TaggingRows.removing(times[entity], index);
  }

  void grow(int entities) {
    int before = times.length;
    times = Arrays.copyOf(times, entities);
    latest = Arrays.copyOf(latest, entities);
    Arrays.fill(times, before, entities, TaggingRows.NONE);
  }

  /** Takes the old number of each entity that stays. */
  void renumber(int[] oldNumbers) {
    long[][] oldTimes = times;
    long[] oldLatest = latest;
    times = Arrays.stream(oldNumbers).mapToObj(old -> oldTimes[old]).toArray(long[][]::new);
    latest = Arrays.stream(oldNumbers).mapToLong(old -> oldLatest[old]).toArray();
  }

  private static long[] unknown(int rows) {
    long[] times = rows == 0 ? TaggingRows.NONE : new long[rows];
    Arrays.fill(times, UNKNOWN);
    return times;
  }
}
