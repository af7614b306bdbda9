package dev.tagyard.app.http;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Limits;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.schedule.Times;
import dev.tagyard.domain.search.Paging;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringTokenizer;
import org.jspecify.annotations.Nullable;

/**
 * A request's query parameters. Only {@code &} separates them. Each refusal names the parameter.
 */
public final class Query {
  static final Query NONE = new Query(Map.of());

  private final Map<String, List<String>> values;

  private Query(Map<String, List<String>> values) {
    this.values = values;
  }

  static Query parse(@Nullable String sent, List<String> allowed) {
    if (sent == null) {
      return NONE;
    }
    Map<String, List<String>> values = new HashMap<>();
    for (var pairs = new StringTokenizer(sent, "&"); pairs.hasMoreTokens(); ) {
      String[] sides = pairs.nextToken().split("=", 2);
      String name = WireText.ofQueryPart(sides[0]);
      if (!allowed.contains(name)) {
        throw Code.INVALID_REQUEST.refusal(
            "the query parameter %s is unknown; this call takes %s",
            Text.quote(name), allowed.isEmpty() ? "none" : String.join(", ", allowed));
      }
      values
          .computeIfAbsent(name, unused -> new ArrayList<>())
          .add(sides.length == 2 ? WireText.ofQueryPart(sides[1]) : "");
    }
    return new Query(values);
  }

  /** Each value of a parameter that may be repeated. */
  public List<String> texts(String name) {
    return values.getOrDefault(name, List.of());
  }

  /** The value of a parameter that may be given once. */
  public Optional<String> text(String name) {
    List<String> given = texts(name);
    if (given.size() > 1) {
      throw Code.INVALID_REQUEST.refusal(
          "the query parameter %s is given %d times; give it once", name, given.size());
    }
    return given.isEmpty() ? Optional.empty() : Optional.of(given.get(0));
  }

  /** False if it is left out, and true if it is given with no value. */
  public boolean flag(String name) {
    String text = text(name).orElse("false");
    return switch (text) {
      case "true", "" -> true;
      case "false" -> false;
      default ->
          throw Code.INVALID_REQUEST.refusal(
              "%s cannot be %s; use true or false", name, Text.quote(text));
    };
  }

  public <E extends Enum<E>> Optional<E> word(String name, Class<E> type) {
    return text(name).map(word -> Words.parse(type, name, word));
  }

  public Optional<Instant> time(String name) {
    return text(name).map(time -> Times.parse(name, time));
  }

  /** The size of the page that is asked for. */
  public int limit() {
    return text("limit").map(Query::pageSize).orElse(Limits.DEFAULT_PAGE_ITEMS);
  }

  public Paging paging() {
    return new Paging(limit(), text("cursor").orElse(null));
  }

  private static int pageSize(String text) {
    try {
      return Limits.requirePageSize(Integer.parseInt(text));
    } catch (NumberFormatException e) {
      throw Code.INVALID_REQUEST
          .refusal("limit cannot be %s; use 1 to %d", Text.quote(text), Limits.PAGE_ITEMS)
          .causedBy(e);
    }
  }
}
