package dev.tagyard.api.rest;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Limits;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.entity.EntityRef;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A decoded query string. A list is a repeated parameter. */
public record QueryParameters(Map<String, List<String>> values) implements Parameters {
  public static final QueryParameters NONE = new QueryParameters(Map.of());

  @Override
  public List<String> texts(String name) {
    return values.getOrDefault(name, List.of());
  }

  @Override
  public Optional<String> text(String name) {
    List<String> given = texts(name);
    if (given.size() > 1) {
      throw Code.INVALID_REQUEST.refusal(
          "the query parameter %s is given %d times; give it once", name, given.size());
    }
    return given.isEmpty() ? Optional.empty() : Optional.of(given.get(0));
  }

  /** True if it is given with no value. */
  @Override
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

  @Override
  public List<EntityRef> entities(String name) {
    return texts(name).stream().map(EntityRef::parse).toList();
  }

  @Override
  public int limit() {
    return text("limit").map(QueryParameters::pageSize).orElse(Limits.DEFAULT_PAGE_ITEMS);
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
