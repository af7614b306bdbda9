package dev.tagyard.port;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Scan keys as single strings that sort the same way by UTF-8 bytes, for stores that have one sort
 * key. Each part ends with U+0001, which no part holds.
 */
public final class FlatKeys {
  private static final char END = '\u0001';
  private static final char PAST_END = '\u0002';
  private static final Pattern PARTS = Pattern.compile(String.valueOf(END));

  private FlatKeys() {}

  public static String join(List<String> parts) {
    var flat = new StringBuilder();
    parts.forEach(part -> flat.append(part).append(END));
    return flat.toString();
  }

  public static List<String> split(String flat) {
    return List.of(PARTS.split(flat));
  }

  /**
   * A string that no key in the range is below, and every earlier key is; empty if it has no lower
   * end.
   */
  public static Optional<String> lowest(List<String> prefix, @Nullable Bound low) {
    return edge(prefix, low, low != null && !low.inclusive());
  }

  /**
   * A string that every key in the range is below, and no later key is; empty if it has no upper
   * end.
   */
  public static Optional<String> beyond(List<String> prefix, @Nullable Bound high) {
    return edge(prefix, high, high == null || high.inclusive());
  }

  private static Optional<String> edge(List<String> prefix, @Nullable Bound bound, boolean past) {
    String flat = join(prefix) + (bound == null ? "" : join(bound.parts()));
    if (flat.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(past ? flat.substring(0, flat.length() - 1) + PAST_END : flat);
  }
}
