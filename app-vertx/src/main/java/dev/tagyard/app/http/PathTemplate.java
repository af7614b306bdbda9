package dev.tagyard.app.http;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A route's path, matched against the path as it was sent. The router's own templates would drop
 * dot segments, replace invalid UTF-8, and let a query parameter hide a path parameter.
 */
record PathTemplate(List<String> segments) {
  static PathTemplate of(String template) {
    return new PathTemplate(List.of(segmentsOf(template)));
  }

  static String[] segmentsOf(String path) {
    return path.split("/", -1);
  }

  boolean matches(String[] sent) {
    if (sent.length != segments.size()) {
      return false;
    }
    // Compare from the end, where most paths differ.
    for (int i = sent.length - 1; i >= 0; i--) {
      String segment = segments.get(i);
      if (isParameter(segment) ? sent[i].isEmpty() : !segment.equals(sent[i])) {
        return false;
      }
    }
    return true;
  }

  /** The decoded parameters of a path that matches. */
  Map<String, String> parametersOf(String path) {
    String[] sent = segmentsOf(path);
    Map<String, String> parameters = new HashMap<>();
    for (int i = 0; i < sent.length; i++) {
      String segment = segments.get(i);
      if (isParameter(segment)) {
        parameters.put(
            segment.substring(1, segment.length() - 1), RequestDecoder.ofSegment(sent[i]));
      }
    }
    return parameters;
  }

  private static boolean isParameter(String segment) {
    return segment.startsWith("{");
  }
}
