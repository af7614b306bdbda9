package dev.tagyard.faults.check;

import com.google.errorprone.annotations.FormatMethod;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The promises that were broken: how often, and the first few cases. Any thread may add to it. */
public final class Findings {
  private static final int EXAMPLES = 5;

  private final Map<Promise, Integer> counts = new EnumMap<>(Promise.class);
  private final Map<Promise, List<String>> examples = new EnumMap<>(Promise.class);

  @FormatMethod
  public synchronized void add(Promise broken, String format, @Nullable Object... values) {
    if (counts.merge(broken, 1, Integer::sum) <= EXAMPLES) {
      examples
          .computeIfAbsent(broken, unused -> new ArrayList<>())
          .add(String.format(format, values));
    }
  }

  public synchronized Set<Promise> broken() {
    return Set.copyOf(counts.keySet());
  }

  /** A line for each promise, and under a broken one its examples. */
  @Override
  public synchronized String toString() {
    var text = new StringBuilder();
    for (Promise promise : Promise.values()) {
      String verdict =
          counts.containsKey(promise) ? "BROKEN " + counts.get(promise) + " times" : "held";
      text.append(
          String.format(
              "%-32s%s%n", promise.name().toLowerCase(Locale.ROOT).replace('_', ' '), verdict));
      examples
          .getOrDefault(promise, List.of())
          .forEach(example -> text.append(String.format("    %s%n", example)));
    }
    return text.toString();
  }
}
