package dev.tagyard.engine.event;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.event.EventType;
import java.util.Arrays;
import java.util.List;

/**
 * A filter on the type of an event.
 *
 * @param patterns each a type ({@code tag.created}), a family ({@code tagging.*}) or {@code *};
 *     empty means all
 */
public record EventTypes(List<String> patterns) {
  public static final EventTypes ALL = new EventTypes(List.of());

  public EventTypes {
    patterns = patterns.stream().distinct().map(EventTypes::requireKnown).toList();
  }

  public boolean includes(String type) {
    return patterns.isEmpty() || patterns.stream().anyMatch(pattern -> covers(pattern, type));
  }

  private static boolean covers(String pattern, String type) {
    return pattern.equals(type)
        || pattern.equals("*")
        || (pattern.endsWith(".*") && type.regionMatches(0, pattern, 0, pattern.length() - 1));
  }

  private static String requireKnown(String pattern) {
    List<String> types = Arrays.stream(EventType.values()).map(EventType::text).toList();
    if (types.stream().noneMatch(type -> covers(pattern, type))) {
      throw Code.INVALID_REQUEST.refusal(
          "types cannot hold %s; use a family such as tagging.*, or any of: %s",
          Text.quote(pattern), String.join(", ", types));
    }
    return pattern;
  }
}
