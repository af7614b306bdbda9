package dev.tagyard.api.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.entity.EntityTypes;
import dev.tagyard.domain.schedule.Span;
import dev.tagyard.domain.schedule.Times;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Validates a JSON value and reads it as a {@code T}. */
@FunctionalInterface
public interface Shape<T> {
  Shape<String> TEXT = (path, value) -> require(value.isTextual(), path, "text", value).textValue();

  /** Text, or an integer that stands for its digits. */
  Shape<String> ID =
      (path, value) ->
          require(value.isTextual() || value.isIntegralNumber(), path, "text or an integer", value)
              .asText();

  Shape<Integer> INT =
      (path, value) -> (int) integer(path, value, Integer.MIN_VALUE, Integer.MAX_VALUE);
  Shape<Long> LONG = (path, value) -> integer(path, value, Long.MIN_VALUE, Long.MAX_VALUE);
  Shape<Boolean> BOOLEAN =
      (path, value) -> require(value.isBoolean(), path, "true or false", value).booleanValue();
  Shape<Instant> TIME = (path, value) -> Times.parse(path, TEXT.read(path, value));
  Shape<Span> SPAN = (path, value) -> Span.parse(path, TEXT.read(path, value));
  Shape<List<String>> TEXTS = TEXT.list();
  Shape<EntityTypes> ENTITY_TYPES = TEXTS.map(EntityTypes::of);

  /** An object whose fields are to be read in turn. */
  Shape<Fields> OBJECT = (path, value) -> new Fields(path + ".", object(path, value));

  /** A caller's own object, in canonical form. */
  Shape<JsonText> JSON = (path, value) -> CanonicalObjects.of(path, object(path, value));

  /** Reads {@code value}, or refuses it by its {@code path}. */
  T read(String path, JsonNode value);

  /** One of the constants of {@code type}. */
  static <E extends Enum<E>> Shape<E> word(Class<E> type) {
    return (path, value) -> Words.parse(type, path, TEXT.read(path, value));
  }

  default <R> Shape<R> map(Function<? super T, ? extends R> mapper) {
    return (path, value) -> mapper.apply(read(path, value));
  }

  /** A list of values of this shape. */
  default Shape<List<T>> list() {
    return (path, value) -> {
      require(value.isArray(), path, "a list", value);
      return IntStream.range(0, value.size())
          .mapToObj(i -> read(path + "[" + i + "]", value.get(i)))
          .toList();
    };
  }

  /** The kind of a value, for a message. */
  static String kindOf(JsonNode value) {
    return switch (value.getNodeType()) {
      case OBJECT -> "an object";
      case ARRAY -> "a list";
      case STRING -> "text";
      case NUMBER -> value.isIntegralNumber() ? "an integer" : "a decimal number";
      default -> value.asText();
    };
  }

  private static ObjectNode object(String path, JsonNode value) {
    return (ObjectNode) require(value.isObject(), path, "an object", value);
  }

  private static long integer(String path, JsonNode value, long least, long most) {
    require(value.isIntegralNumber(), path, "an integer", value);
    if (!value.canConvertToLong() || value.longValue() < least || value.longValue() > most) {
      throw Code.INVALID_REQUEST.refusal(
          "%s %s is out of range; use a smaller number", path, Text.quote(value.asText()));
    }
    return value.longValue();
  }

  private static JsonNode require(boolean fits, String path, String expected, JsonNode value) {
    if (!fits) {
      throw Code.INVALID_REQUEST.refusal("%s must be %s, and is %s", path, expected, kindOf(value));
    }
    return value;
  }
}
