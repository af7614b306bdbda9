package dev.tagyard.api.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Field;
import dev.tagyard.domain.JsonObjects;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.Limits;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.entity.EntityTypes;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.Instant;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads JSON strictly, and writes it compactly. A number keeps its exact value. */
public final class Json {
  /** The JSON operations that the domain needs. */
  public static final JsonObjects OBJECTS = new CanonicalObjects();

  private static final JsonMapper GIVEN =
      mapper(
          StreamReadConstraints.builder()
              .maxNestingDepth(Limits.JSON_DEPTH)
              .maxTokenCount(Limits.JSON_TOKENS));

  /** Our own records wrap callers' objects, so they can nest deeper than any request. */
  private static final JsonMapper STORED =
      mapper(StreamReadConstraints.builder().maxNestingDepth(2 * Limits.JSON_DEPTH));

  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private Json() {}

  /** Writes one value. */
  @FunctionalInterface
  public interface Writing {
    void to(JsonGenerator out) throws IOException;
  }

  /** Reads a caller's object. A refusal names {@code what}, the fault and its place. */
  public static ObjectNode object(String what, String text) {
    return read(GIVEN, what, text);
  }

  /** Reads a caller's object from UTF-8. */
  public static ObjectNode object(String what, byte[] bytes) {
    try {
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      return object(what, text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text);
    } catch (CharacterCodingException e) {
      throw Code.INVALID_REQUEST.refusal("%s is not UTF-8; encode it so", what).causedBy(e);
    }
  }

  /** Reads an object that Tagyard wrote: an event's data, a document, or a line of a backup. */
  public static ObjectNode stored(String what, String text) {
    return read(STORED, what, text);
  }

  public static ObjectNode newObject() {
    return GIVEN.createObjectNode();
  }

  public static String write(Writing writing) {
    var text = new StringWriter();
    try (JsonGenerator out = STORED.createGenerator(text)) {
      writing.to(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  /** Writes a value as its text, or null. An {@link Instant} is spelled in UTC, with {@code Z}. */
  public static void text(JsonGenerator out, String name, @Nullable Object value)
      throws IOException {
    out.writeStringField(name, value == null ? null : value.toString());
  }

  /** Writes an enum constant in kebab case, or null. */
  public static void word(JsonGenerator out, String name, @Nullable Enum<?> constant)
      throws IOException {
    out.writeStringField(name, constant == null ? null : Words.of(constant));
  }

  /** Writes a list of values, each as its text. */
  public static void texts(JsonGenerator out, String name, Iterable<?> values) throws IOException {
    out.writeArrayFieldStart(name);
    for (Object value : values) {
      out.writeString(value.toString());
    }
    out.writeEndArray();
  }

  /** Writes a field of a request, unless it is left out. */
  public static void field(JsonGenerator out, String name, Field<?> field) throws IOException {
    if (field.given()) {
      out.writeFieldName(name);
      value(out, name, field.value());
    }
  }

  /** Writes the fields of a request as an object. */
  public static void fields(JsonGenerator out, Map<String, ? extends @Nullable Object> fields)
      throws IOException {
    out.writeStartObject();
    for (Map.Entry<String, ? extends @Nullable Object> field : fields.entrySet()) {
      field(out, field.getKey(), Field.of(field.getValue()));
    }
    out.writeEndObject();
  }

  private static void value(JsonGenerator out, String name, @Nullable Object value)
      throws IOException {
    if (value == null || value instanceof Boolean || value instanceof Number) {
      out.writeRawValue(String.valueOf(value));
    } else if (value instanceof JsonText object) {
      out.writeRawValue(OBJECTS.canonical(name, object).text());
    } else if (value instanceof EntityTypes types) {
      value(out, name, types.listed());
    } else if (value instanceof Collection<?> items) {
      out.writeStartArray();
      for (Object item : items) {
        value(out, name, item);
      }
      out.writeEndArray();
    } else {
      out.writeString(value instanceof Enum<?> constant ? Words.of(constant) : value.toString());
    }
  }

  /** Writes text that is known to be JSON, without parsing it. */
  public static void raw(JsonGenerator out, String name, String json) throws IOException {
    out.writeFieldName(name);
    out.writeRawValue(json);
  }

  private static ObjectNode read(JsonMapper mapper, String what, String text) {
    try (JsonParser parser = mapper.createParser(text)) {
      try {
        JsonNode value = mapper.readTree(parser);
        if (!(value instanceof ObjectNode object)) {
          throw Code.INVALID_REQUEST.refusal(
              "%s must be a JSON object, and is %s",
              what, value == null ? "empty" : Shape.kindOf(value));
        }
        if (parser.nextToken() != null) {
          throw SyntaxErrors.trailingContent(what, parser);
        }
        return object;
      } catch (IOException | NumberFormatException e) {
        throw SyntaxErrors.explain(what, parser, e);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static JsonMapper mapper(StreamReadConstraints.Builder limits) {
    JsonFactory factory =
        JsonFactory.builder()
            .streamReadConstraints(limits.build())
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            // Callers choose the keys of their objects, so a shared table of names would only grow.
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .build();
    return JsonMapper.builder(factory)
        .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
        .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
        .build();
  }
}
