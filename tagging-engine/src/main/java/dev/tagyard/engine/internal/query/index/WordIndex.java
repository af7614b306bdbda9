package dev.tagyard.engine.internal.query.index;

import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.engine.internal.query.text.FoldedText;
import dev.tagyard.engine.internal.query.text.Typeahead;
import java.util.Arrays;

/**
 * Narrows a typeahead to the few tags worth matching. Each word of each tag has two longs: a byte
 * for each of its first eight letters, and a Bloom filter of the pairs of letters from there to the
 * end. A question scans them all, which is quick because they are flat arrays.
 *
 * <p>Words are only added. Those of a tag's earlier record cause a needless match, until a rebuild.
 */
final class WordIndex {
  private static final int BYTES_PER_WORD = 20;
  private static final int HEAD_LETTERS = Long.BYTES;
  private static final long NAME_START = 1;

  /** A swap of two letters changes three pairs. */
  private static final int PAIRS_PER_TYPO = 3;

  private long[] heads = {};
  private long[] pairs = {};
  private int[] owners = {};
  private int size;

  void add(int tagNumber, Tag record) {
    for (FoldedText text : Typeahead.textsOf(record)) {
      long[] pairsFrom = pairsFromEachLetter(text);
      for (int start = 0; start >= 0; start = text.nextStart(start + 1)) {
        if (size == heads.length) {
          heads = Arrays.copyOf(heads, size + size / 4 + 8);
          pairs = Arrays.copyOf(pairs, heads.length);
          owners = Arrays.copyOf(owners, heads.length);
        }
        heads[size] = headOf(text, start);
        pairs[size] = pairsFrom[start] | (start == 0 ? NAME_START : 0);
        owners[size++] = tagNumber;
      }
    }
  }

  /** Receives a tag's number, and the best that one of its words can match. */
  interface Visitor {
    void visit(int tagNumber, Typeahead.Match atBest);
  }

  /** Visits at least every tag that has a word which starts with the text. */
  void visitStarts(FoldedText typed, Visitor visitor) {
    long head = headOf(typed, 0);
    long mask = maskOf(typed.length());
    long wanted = pairsFromEachLetter(typed)[0];
    for (int i = 0; i < size; i++) {
      if ((heads[i] & mask) == head && (wanted & ~pairs[i]) == 0) {
        visitor.visit(
            owners[i],
            (pairs[i] & NAME_START) == 0
                ? Typeahead.Match.WORD_START
                : heads[i] == head ? Typeahead.Match.EXACT : Typeahead.Match.NAME_START);
      }
    }
  }

  /** Visits at least every tag that has a word which starts with the text but for one typo. */
  void visitTypos(FoldedText typed, Visitor visitor) {
    long head = headOf(typed, 0);
    long mask = maskOf(typed.length());
    long wanted = pairsFromEachLetter(typed)[0];
    for (int i = 0; i < size; i++) {
      if (Long.bitCount(wanted & ~pairs[i]) <= PAIRS_PER_TYPO
          && isWithinOneTypo(heads[i], head, mask)) {
        visitor.visit(owners[i], Typeahead.Match.TYPO);
      }
    }
  }

  long bytes() {
    return (long) BYTES_PER_WORD * heads.length;
  }

  /** Compares what follows the first difference, as it is and shifted by a letter either way. */
  private static boolean isWithinOneTypo(long word, long typed, long mask) {
    long differences = (word ^ typed) & mask;
    long fromFirst = -1L << (Long.numberOfTrailingZeros(differences) & -Byte.SIZE);
    long afterSecond = fromFirst << (2 * Byte.SIZE);
    return (differences & afterSecond) == 0
        || (((word << Byte.SIZE) ^ typed) & mask & afterSecond) == 0
        || ((word ^ (typed << Byte.SIZE)) & mask & afterSecond) == 0;
  }

  /** The first letter is the lowest byte. Past the end of the text, the bytes are 0. */
  private static long headOf(FoldedText text, int start) {
    long head = 0;
    for (int i = 0; i < HEAD_LETTERS && start + i < text.length(); i++) {
      head |= (1L + text.at(start + i) % 255) << (Byte.SIZE * i);
    }
    return head;
  }

  private static long maskOf(int letters) {
    return letters >= HEAD_LETTERS ? -1L : (1L << (Byte.SIZE * letters)) - 1;
  }

  private static long[] pairsFromEachLetter(FoldedText text) {
    long[] filters = new long[text.length() + 1];
    for (int i = text.length() - 2; i >= 0; i--) {
      filters[i] = filters[i + 1] | (2L << ((text.at(i) * 37L + text.at(i + 1)) % (Long.SIZE - 1)));
    }
    return filters;
  }
}
