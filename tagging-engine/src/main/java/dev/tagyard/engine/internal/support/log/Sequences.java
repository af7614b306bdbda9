package dev.tagyard.engine.internal.support.log;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.StringTokenizer;

/** Rising sequences as short text: each one's distance from the one before, in base 36. */
public final class Sequences {
  private static final int RADIX = 36;

  private Sequences() {}

  public static String encode(List<Long> sequences) {
    var text = new StringJoiner(" ");
    long previous = 0;
    for (long sequence : sequences) {
      text.add(Long.toString(sequence - previous, RADIX));
      previous = sequence;
    }
    return text.toString();
  }

  /** The inverse of {@link #encode}, in a new list that the caller may change. */
  public static List<Long> decode(String text) {
    List<Long> sequences = new ArrayList<>();
    long sequence = 0;
    for (var distances = new StringTokenizer(text); distances.hasMoreTokens(); ) {
      sequence += Long.parseLong(distances.nextToken(), RADIX);
      sequences.add(sequence);
    }
    return sequences;
  }
}
