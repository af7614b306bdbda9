package dev.tagyard.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.Refusal;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Converts state and metadata to and from maps and records. Values may be text, numbers, booleans,
 * enums, {@code java.time} values (as ISO 8601 text), and lists, maps and records of those. A value
 * that cannot be converted throws {@code invalid-request}.
 */
public final class JsonValues {
  private static final JsonMapper MAPPER =
      JsonMapper.builder()
          .addModule(new JavaTimeModule())
          .disable(
              SerializationFeature.WRITE_DATES_AS_TIMESTAMPS,
              SerializationFeature.WRITE_DURATIONS_AS_TIMESTAMPS,
              SerializationFeature.FAIL_ON_EMPTY_BEANS)
          .disable(
              DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES,
              DeserializationFeature.ACCEPT_FLOAT_AS_INT,
              DeserializationFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .build();

  private JsonValues() {}

  public static JsonText of(Map<String, ? extends @Nullable Object> fields) {
    return write(fields);
  }

  /** An object with a field for each of the record's components. */
  public static JsonText of(Record value) {
    return value instanceof JsonText text ? text : write(value);
  }

  /**
   * Decimal numbers are {@code BigDecimal}s. Null, the state of an entity that has none, gives an
   * empty map.
   */
  public static Map<String, @Nullable Object> toMap(@Nullable JsonText object) {
    try {
      return MAPPER.readValue(
          requireNonNullElse(object, JsonText.EMPTY).text(), new TypeReference<>() {});
    } catch (JsonProcessingException e) {
      throw cannotConvert("the JSON to a map", e);
    }
  }

  /** Ignores fields for which the record has no component. */
  public static <T extends Record> T toRecord(JsonText object, Class<T> type) {
    try {
      return MAPPER.readValue(object.text(), type);
    } catch (JsonProcessingException e) {
      throw cannotConvert("the JSON to " + type.getSimpleName(), e);
    }
  }

  private static JsonText write(Object value) {
    try {
      return JsonText.of(MAPPER.writeValueAsString(value));
    } catch (JsonProcessingException e) {
      throw cannotConvert(value.getClass().getSimpleName() + " to JSON", e);
    }
  }

  private static Refusal cannotConvert(String what, JsonProcessingException cause) {
    return Code.INVALID_REQUEST
        .refusal("cannot convert %s: %s", what, cause.getOriginalMessage())
        .causedBy(cause);
  }
}
