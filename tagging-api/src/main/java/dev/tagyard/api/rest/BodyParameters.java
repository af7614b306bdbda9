package dev.tagyard.api.rest;

import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.Shape;
import dev.tagyard.api.json.TaggingJson;
import dev.tagyard.domain.Limits;
import dev.tagyard.domain.entity.EntityRef;
import java.util.List;
import java.util.Optional;

/** Parameters in a JSON body. One value stands for a list of one, as it does in a query string. */
record BodyParameters(Fields fields) implements Parameters {
  @Override
  public Optional<String> text(String name) {
    return fields.optional(name, Shape.TEXT);
  }

  @Override
  public List<String> texts(String name) {
    return oneOrMore(name, Shape.ID);
  }

  @Override
  public boolean flag(String name) {
    return fields.optional(name, Shape.BOOLEAN).orElse(false);
  }

  @Override
  public List<EntityRef> entities(String name) {
    return oneOrMore(name, TaggingJson.ENTITY);
  }

  @Override
  public int limit() {
    return fields.optional("limit", Shape.INT).orElse(Limits.DEFAULT_PAGE_ITEMS);
  }

  private <T> List<T> oneOrMore(String name, Shape<T> one) {
    Shape<List<T>> either =
        (path, value) ->
            value.isArray() ? one.list().read(path, value) : List.of(one.read(path, value));
    return fields.optional(name, either).orElse(List.of());
  }
}
