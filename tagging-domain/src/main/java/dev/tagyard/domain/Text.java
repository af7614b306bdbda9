package dev.tagyard.domain;

import java.util.function.IntPredicate;

/** Compares, measures and validates users' text as UTF-8 bytes, the way every store sees it. */
public final class Text {
  private static final int QUOTED_CODE_POINTS = 80;

  private Text() {}

  /** Compares by UTF-8 bytes, which {@link String#compareTo} does not do beyond the BMP. */
  public static int compare(String first, String second) {
    int shared = Math.min(first.length(), second.length());
    for (int i = 0; i < shared; i++) {
      char a = first.charAt(i);
      char b = second.charAt(i);
      if (a != b) {
        return rank(a) - rank(b);
      }
    }
    return first.length() - second.length();
  }

  private static int rank(char unit) {
    return Character.isSurrogate(unit) ? unit + Character.MIN_SUPPLEMENTARY_CODE_POINT : unit;
  }

  public static int utf8Length(String text) {
    int bytes = text.length();
    for (int i = 0; i < text.length(); i++) {
      char unit = text.charAt(i);
      if (unit >= 0x80) {
        bytes += unit < 0x800 || Character.isSurrogate(unit) ? 1 : 2;
      }
    }
    return bytes;
  }

  /** Whether a code point has Unicode's White_Space property. */
  @Internal
  public static boolean isSpace(int codePoint) {
    return Character.isSpaceChar(codePoint)
        || (codePoint >= '\t' && codePoint <= '\r')
        || codePoint == 0x85;
  }

  /** Drops Unicode white space from both ends; {@link String#strip} keeps no-break spaces. */
  @Internal
  public static String trim(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && isSpace(text.charAt(start))) {
      start++;
    }
    while (end > start && isSpace(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }

  /** Returns {@code text} if it is not empty, and has no control character or lone surrogate. */
  @Internal
  public static String requireLine(String what, String text) {
    if (text.isEmpty()) {
      throw Code.INVALID_REQUEST.refusal("%s is empty; give at least one character", what);
    }
    return requireNone(what, text, Text::isUnprintable);
  }

  /** Returns {@code text} if it is printable, but for tabs and line breaks. */
  @Internal
  public static String requireProse(String what, String text) {
    return requireNone(what, text, c -> isUnprintable(c) && c != '\t' && c != '\n' && c != '\r');
  }

  /**
   * Returns {@code text} if it is a line of at most {@code maxBytes} that can be a path segment.
   */
  @Internal
  public static String requireIdentifier(String what, String text, int maxBytes) {
    requireLine(what, requireAtMost(what, text, maxBytes, Code.INVALID_REQUEST));
    if (text.equals(".") || text.equals("..")) {
      throw Code.INVALID_REQUEST.refusal(
          "%s cannot be %s, which no URL can hold; choose another", what, quote(text));
    }
    return text;
  }

  /**
   * Returns {@code text} if it fits in {@code maxBytes}, and otherwise refuses with {@code code}.
   */
  @Internal
  public static String requireAtMost(String what, String text, int maxBytes, Code code) {
    int bytes = utf8Length(text);
    if (bytes > maxBytes) {
      throw code.refusal("%s %s has %d bytes; the limit is %d", what, quote(text), bytes, maxBytes);
    }
    return text;
  }

  /** Text for a message: in quotes, on one line, and cut if it is long. */
  @Internal
  public static String quote(String text) {
    var quoted = new StringBuilder("'");
    text.codePoints()
        .limit(QUOTED_CODE_POINTS)
        .forEach(
            c ->
                quoted.append(
                    isUnprintable(c) ? String.format("\\u%04X", c) : Character.toString(c)));
    boolean cut = text.codePointCount(0, text.length()) > QUOTED_CODE_POINTS;
    return quoted.append(cut ? "...'" : "'").toString();
  }

  private static String requireNone(String what, String text, IntPredicate forbidden) {
    for (int i = 0; i < text.length(); ) {
      int codePoint = text.codePointAt(i);
      if (forbidden.test(codePoint)) {
        throw Code.INVALID_REQUEST.refusal(
            "%s %s holds U+%04X, a control character or lone surrogate; remove it",
            what, quote(text), codePoint);
      }
      i += Character.charCount(codePoint);
    }
    return text;
  }

  private static boolean isUnprintable(int codePoint) {
    return Character.isISOControl(codePoint)
        || (codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE);
  }
}
