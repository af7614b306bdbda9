package dev.tagyard.engine.internal.query.index;

import java.util.Arrays;

/**
 * Operations on one entity's active taggings, held as a sorted array of rows. A row packs a tag's
 * number and a tagger's into a long, so the rows of one tag are adjacent.
 */
final class TaggingRows {
  static final long[] NONE = {};

  private TaggingRows() {}

  static long of(int tag, int tagger) {
    return (long) tag << Integer.SIZE | tagger;
  }

  static int tag(long row) {
    return (int) (row >>> Integer.SIZE);
  }

  static int tagger(long row) {
    return (int) row;
  }

  static long[] inserting(long[] rows, int index, long row) {
    long[] more = new long[rows.length + 1];
    System.arraycopy(rows, 0, more, 0, index);
    more[index] = row;
    System.arraycopy(rows, index, more, index + 1, rows.length - index);
    return more;
  }

  static long[] removing(long[] rows, int index) {
    if (rows.length == 1) {
      return NONE;
    }
    long[] fewer = Arrays.copyOf(rows, rows.length - 1);
    System.arraycopy(rows, index + 1, fewer, index, fewer.length - index);
    return fewer;
  }

  /** The index at which the tag's rows start, or would. */
  private static int startOf(long[] rows, int tag) {
    int index = Arrays.binarySearch(rows, of(tag, 0));
    return index < 0 ? -index - 1 : index;
  }

  static boolean hasTag(long[] rows, int tag) {
    int start = startOf(rows, tag);
    return start < rows.length && tag(rows[start]) == tag;
  }

  static boolean hasTagger(long[] rows, int tagger) {
    for (long row : rows) {
      if (tagger(row) == tagger) {
        return true;
      }
    }
    return false;
  }

  static boolean hasSeveralTaggers(long[] rows) {
    for (long row : rows) {
      if (tagger(row) != tagger(rows[0])) {
        return true;
      }
    }
    return false;
  }
}
