package dev.tagyard.engine.internal.catalog.condition;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The work of a regular expression, judged from its text. CEL limits its size only once it has been
 * compiled, and compiling {@code ((a{1000}){1000}){1000}} would take all the memory.
 */
final class RegexCost {
  /** The most instructions that a compiled one may have. */
  static final int MAX_PROGRAM = 1_000;

  /** Compiling recurses, as deep as the text nests. */
  private static final int MAX_LENGTH = 1_000;

  private static final int UNITS_TO_COMPILE_AN_INSTRUCTION = 10;
  private static final int MATCHING_STEPS_PER_UNIT = 4;
  private static final long OVER_ANY_BUDGET = Integer.MAX_VALUE;

  /** A counted repeat, and whether it follows the end of a group or of a quotation. */
  private static final Pattern REPEAT = Pattern.compile("(\\)|\\\\E)?\\{(?:\\d+,)?(\\d{1,4}),?}");

  private static final Pattern IGNORING_CASE = Pattern.compile("\\(\\?[a-zA-Z]*i");
  private static final Pattern CODE_POINT =
      Pattern.compile("\\\\x\\{0*(\\p{XDigit}{1,5}|10\\p{XDigit}{4})}");

  /** RE2/J 1.8 looks for the other cases of these Cyrillic letters for ever. */
  private static final int FIRST_UNFOLDABLE = 0x1C80;

  private static final int LAST_UNFOLDABLE = 0x1C88;

  private RegexCost() {}

  /** In the units of {@link CostMeter}, to compile it and search a text of this length. */
  static long of(String pattern, long textLength) {
    if (pattern.length() > MAX_LENGTH) {
      return OVER_ANY_BUDGET;
    }
    long size = sizeAtMost(pattern);
    return size * UNITS_TO_COMPILE_AN_INSTRUCTION
        + Math.min(size, MAX_PROGRAM) * textLength / MATCHING_STEPS_PER_UNIT
        + (IGNORING_CASE.matcher(pattern).find() ? folding(pattern) : 0);
  }

  /** To ignore case, the compiler visits every character of every range. */
  private static long folding(String pattern) {
    int[] text =
        CODE_POINT
            .matcher(pattern)
            .replaceAll(
                escape ->
                    Matcher.quoteReplacement(
                        Character.toString(Integer.parseInt(escape.group(1), 16))))
            .replace("-\\", "-")
            .codePoints()
            .toArray();
    long visits = 0;
    for (int i = 0; i < text.length; i++) {
      int from = i >= 2 && text[i - 1] == '-' ? Math.min(text[i - 2], text[i]) : text[i];
      if (from <= LAST_UNFOLDABLE && text[i] >= FIRST_UNFOLDABLE) {
        return OVER_ANY_BUDGET;
      }
      visits += text[i] - from + 1;
    }
    return visits;
  }

  /** Takes each repeat of a group to enclose everything before it. */
  private static long sizeAtMost(String pattern) {
    long size = 0;
    int end = 0;
    for (Matcher repeat = REPEAT.matcher(pattern); repeat.find(); end = repeat.end()) {
      int times = Math.max(1, Integer.parseInt(repeat.group(2)));
      size += repeat.start() - end;
      size = Math.min(OVER_ANY_BUDGET, repeat.group(1) == null ? size + times : (size + 1) * times);
    }
    return size + pattern.length() - end;
  }
}
