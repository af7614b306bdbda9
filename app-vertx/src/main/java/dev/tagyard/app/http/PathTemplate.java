package dev.tagyard.app.http;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A route's path, matched against the path as it was sent. The router's own templates would drop
 * dot segments, replace invalid UTF-8, and let a query parameter hide a path parameter.
 */
final class PathTemplate {
  private final List<String> segments;

  PathTemplate(String template) {
    segments = List.of(template.split("/", -1));
  }

  /** Has no groups, so that the router decodes nothing. */
  String regex() {
    return segments.stream()
        .map(segment -> isParameter(segment) ? "[^/]+" : segment.replace(".", "\\."))
        .collect(Collectors.joining("/"));
  }

  /** The decoded parameters of a path that matches. */
  Map<String, String> parametersOf(String path) {
    String[] sent = path.split("/", -1);
    Map<String, String> parameters = new HashMap<>();
    for (int i = 0; i < sent.length; i++) {
      String segment = segments.get(i);
      if (isParameter(segment)) {
        parameters.put(segment.substring(1, segment.length() - 1), WireText.ofSegment(sent[i]));
      }
    }
    return parameters;
  }

  private static boolean isParameter(String segment) {
    return segment.startsWith("{");
  }
}
