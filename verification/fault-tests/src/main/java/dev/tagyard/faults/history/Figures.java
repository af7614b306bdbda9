package dev.tagyard.faults.history;

import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Collectors;

/** Counts of what happened in a run, by name. Any thread may add to them. */
public final class Figures {
  private final Map<String, Long> counts = new ConcurrentSkipListMap<>();

  /** A constant as the report spells it. */
  public static String label(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public void add(String name, long count) {
    counts.merge(name, count, Long::sum);
  }

  public long get(String name) {
    return counts.getOrDefault(name, 0L);
  }

  @Override
  public String toString() {
    return counts.entrySet().stream()
        .map(count -> String.format(Locale.ROOT, "%-44s%,9d%n", count.getKey(), count.getValue()))
        .collect(Collectors.joining());
  }
}
