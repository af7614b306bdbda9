package dev.tagyard.api.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Field;
import dev.tagyard.domain.Text;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * A strict reader of one JSON object. Each refusal names the field by its whole path.
 *
 * <pre>{@code
 * Fields body = Fields.of(Json.object("the body", text)).only("into", "tags");
 * String into = body.required("into", Shape.TEXT);
 * List<String> tags = body.optional("tags", Shape.TEXTS).orElse(List.of());
 * }</pre>
 */
public final class Fields {
  private final String prefix;
  private final ObjectNode object;

  Fields(String prefix, ObjectNode object) {
    this.prefix = prefix;
    this.object = object;
  }

  public static Fields of(ObjectNode object) {
    return new Fields("", object);
  }

  /** The fields of an object that Tagyard wrote. */
  public static Fields stored(String what, String text) {
    return of(Json.stored(what, text));
  }

  /** Returns this, unless the object has a field that is not among {@code known}. */
  public Fields only(String... known) {
    List<String> names = List.of(known);
    for (Map.Entry<String, JsonNode> field : object.properties()) {
      if (!names.contains(field.getKey())) {
        throw Code.INVALID_REQUEST.refusal(
            "there is no field %s; %s",
            Text.quote(prefix + field.getKey()),
            names.isEmpty() ? "remove it" : "use: " + String.join(", ", names));
      }
    }
    return this;
  }

  /** The other fields, for a reader that does not know those in {@code names}. */
  public Fields without(String... names) {
    ObjectNode rest = Json.newObject().setAll(object);
    return new Fields(prefix, rest.remove(List.of(names)));
  }

  /** Only the fields in {@code names}. */
  public Fields keep(String... names) {
    ObjectNode kept = Json.newObject().setAll(object);
    return new Fields(prefix, kept.retain(names));
  }

  /** Whether the field has a value other than null. */
  public boolean has(String name) {
    return object.hasNonNull(name);
  }

  /** Distinguishes a field that is left out from one that is null. */
  public <T> Field<T> field(String name, Shape<T> shape) {
    JsonNode value = object.get(name);
    if (value == null) {
      return Field.absent();
    }
    return Field.of(value.isNull() ? null : shape.read(prefix + name, value));
  }

  /** Passes the field to a wither if it has a value, and otherwise returns {@code request}. */
  public <T, R> R set(R request, String name, Shape<T> shape, BiFunction<R, T, R> wither) {
    return optional(name, shape).map(value -> wither.apply(request, value)).orElse(request);
  }

  /** Empty if the field is left out or null. */
  public <T> Optional<T> optional(String name, Shape<T> shape) {
    return Optional.ofNullable(field(name, shape).value());
  }

  public <T> T required(String name, Shape<T> shape) {
    return optional(name, shape)
        .orElseThrow(
            () -> Code.INVALID_REQUEST.refusal("%s%s is missing; give it a value", prefix, name));
  }
}
