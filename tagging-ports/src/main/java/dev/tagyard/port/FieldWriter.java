package dev.tagyard.port;

import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.Words;
import java.time.Instant;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a record's fields as one text, in order, with U+001F between them. No field holds that
 * character. An unset field or a default is empty, and empty fields at the end are left out, so a
 * new field costs nothing until it is used.
 */
final class FieldWriter {
  static final char FIELD_END = '\u001f';
  static final char ITEM_END = '\n';

  private final StringBuilder text = new StringBuilder();
  private int used;

  FieldWriter text(@Nullable Object value) {
    String field = value == null ? "" : value.toString();
    if (field.indexOf(FIELD_END) >= 0) {
      throw new IllegalArgumentException("a stored field cannot hold U+001F");
    }
    if (!field.isEmpty()) {
      used = text.append(field).length();
    }
    text.append(FIELD_END);
    return this;
  }

  /** For a field in which the empty text differs from none. */
  FieldWriter optionalText(@Nullable String value) {
    return text(value == null ? null : "'" + value);
  }

  FieldWriter time(@Nullable Instant time) {
    return text(time == null ? null : time.toEpochMilli());
  }

  <E extends Enum<E>> FieldWriter word(E constant, E usual) {
    return text(constant == usual ? null : Words.of(constant));
  }

  FieldWriter items(Stream<?> items) {
    return text(items.map(Object::toString).collect(Collectors.joining(String.valueOf(ITEM_END))));
  }

  FieldWriter metadata(JsonText metadata) {
    return text(metadata.equals(JsonText.EMPTY) ? null : metadata);
  }

  String finish() {
    return text.substring(0, used);
  }
}
