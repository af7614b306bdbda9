package dev.tagyard.port;

import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.Words;
import java.time.Instant;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what {@link FieldWriter} wrote. Fields past the end read as empty. */
final class FieldReader {
  private final String text;
  private int position;

  FieldReader(String text) {
    this.text = text;
  }

  String text() {
    int end = text.indexOf(FieldWriter.FIELD_END, position);
    String field = text.substring(position, end < 0 ? text.length() : end);
    position = end < 0 ? text.length() : end + 1;
    return field;
  }

  @Nullable String optionalText() {
    return optional(field -> field.substring(1));
  }

  <V> @Nullable V optional(Function<String, V> parser) {
    String field = text();
    return field.isEmpty() ? null : parser.apply(field);
  }

  long number() {
    return Long.parseLong(text());
  }

  Instant time() {
    return Instant.ofEpochMilli(number());
  }

  @Nullable Instant optionalTime() {
    return optional(field -> Instant.ofEpochMilli(Long.parseLong(field)));
  }

  <E extends Enum<E>> E word(E usual) {
    String word = text();
    return word.isEmpty() ? usual : Words.parse(usual.getDeclaringClass(), "a stored word", word);
  }

  Stream<String> items() {
    return text().lines();
  }

  JsonText metadata() {
    return Objects.requireNonNullElse(optional(JsonText::of), JsonText.EMPTY);
  }
}
