package dev.tagyard.bench.load;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** What the server answered. */
public record Reply(int status, String body) {
  private static final ObjectMapper JSON = new ObjectMapper();

  public JsonNode json() {
    try {
      return JSON.readTree(body);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A list's {@code total}, found without the cost of parsing. */
  public long total() {
    String field = "\"total\":";
    int start = body.lastIndexOf(field) + field.length();
    int end = start;
    while (Character.isDigit(body.charAt(end))) {
      end++;
    }
    return Long.parseLong(body, start, end, 10);
  }

  /** The names of an entity's tags, found without the cost of parsing. */
  public List<String> names() {
    String field = "\"name\":\"";
    List<String> names = new ArrayList<>();
    for (int at = body.indexOf(field); at >= 0; at = body.indexOf(field, at + 1)) {
      int start = at + field.length();
      names.add(body.substring(start, body.indexOf('"', start)));
    }
    return names;
  }
}
