package dev.tagyard.api.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.JsonObjects;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.Text;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Canonical JSON for callers' objects: compact, with keys in UTF-8 order. */
final class CanonicalObjects implements JsonObjects {
  @Override
  public JsonText canonical(String field, JsonText object) {
    if (object.equals(JsonText.EMPTY)) {
      return JsonText.EMPTY;
    }
    JsonText canonical = of(field, Json.object(field, object.text()));
    if (!canonical.equals(object)) {
      Json.object(field, canonical.text()); // A canonical number may be too long to read back.
    }
    return canonical;
  }

  @Override
  public JsonText merge(JsonText target, JsonText patch) {
    return of("the patch", merged(parse(target), parse(patch)));
  }

  @Override
  public JsonText join(JsonText preferred, JsonText other, int maxBytes) {
    ObjectNode joined = parse(preferred);
    ObjectNode extra = parse(other);
    int bytes = Text.utf8Length(preferred.text());
    for (String key : keysOf(extra)) {
      ObjectNode field = Json.newObject().set(key, extra.get(key));
      // It comes without its braces, and after a comma unless it is the first.
      int added = Text.utf8Length(canonicalText(key, field)) - (joined.isEmpty() ? 2 : 1);
      if (!joined.has(key) && bytes + added <= maxBytes) {
        joined.setAll(field);
        bytes += added;
      }
    }
    return of("the object", joined);
  }

  @Override
  public List<String> changedFields(JsonText before, JsonText after) {
    ObjectNode was = parse(before);
    ObjectNode now = parse(after);
    return Stream.concat(keysOf(was).stream(), keysOf(now).stream())
        .distinct()
        .filter(
            key ->
                !was.has(key)
                    || !now.has(key)
                    || !canonicalText(key, was.get(key)).equals(canonicalText(key, now.get(key))))
        .sorted(Text::compare)
        .toList();
  }

  static JsonText of(String field, ObjectNode object) {
    return JsonText.of(canonicalText(field, object));
  }

  private static ObjectNode parse(JsonText object) {
    return Json.stored("the object", object.text());
  }

  /** RFC 7396. Changes {@code target}. */
  private static ObjectNode merged(ObjectNode target, ObjectNode patch) {
    for (Map.Entry<String, JsonNode> change : patch.properties()) {
      String key = change.getKey();
      if (change.getValue().isNull()) {
        target.remove(key);
      } else if (change.getValue() instanceof ObjectNode inner) {
        target.set(
            key, merged(target.get(key) instanceof ObjectNode old ? old : Json.newObject(), inner));
      } else {
        target.set(key, change.getValue());
      }
    }
    return target;
  }

  private static String canonicalText(String field, JsonNode value) {
    String text = Json.write(out -> writeSorted(field, out, value));
    // The generator escapes control characters, NUL among them. Half a pair has no UTF-8 form.
    if (text.codePoints().anyMatch(c -> Character.getType(c) == Character.SURROGATE)) {
      throw Code.INVALID_REQUEST.refusal(
          "%s holds a lone surrogate, which is not text; remove it", field);
    }
    return text;
  }

  private static void writeSorted(String field, JsonGenerator out, JsonNode value)
      throws IOException {
    if (value.isObject()) {
      out.writeStartObject();
      for (String key : keysOf(value)) {
        out.writeFieldName(key);
        writeSorted(field, out, value.get(key));
      }
      out.writeEndObject();
    } else if (value.isArray()) {
      out.writeStartArray();
      for (JsonNode item : value) {
        writeSorted(field, out, item);
      }
      out.writeEndArray();
    } else if (value.isTextual()) {
      out.writeString(value.textValue());
    } else if (value.isBigDecimal() && exponentOf(value.decimalValue()) > Integer.MAX_VALUE) {
      // Later JDKs read such a number, but a node on JDK 17 could not read it from the store.
      throw Code.INVALID_REQUEST.refusal("%s holds a number that is out of range", field);
    } else {
      out.writeRawValue(value.asText());
    }
  }

  private static long exponentOf(BigDecimal number) {
    return number.precision() - 1L - number.scale();
  }

  private static List<String> keysOf(JsonNode object) {
    return object.properties().stream().map(Map.Entry::getKey).sorted(Text::compare).toList();
  }
}
