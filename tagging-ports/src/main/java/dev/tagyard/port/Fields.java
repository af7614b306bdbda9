package dev.tagyard.port;

import static java.util.stream.Collectors.joining;

import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.Words;
import java.time.Instant;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How {@link TextForm} spells each kind of value. */
final class Fields {
  private static final String METADATA = "metadata";

  private final Map<String, String> texts;

  Fields(Map<String, String> texts) {
    this.texts = texts;
  }

  /** Sets a field to a value's own text, unless the value is null. */
  Fields put(String name, @Nullable Object value) {
    if (value != null) {
      texts.put(name, value.toString());
    }
    return this;
  }

  Fields putTime(String name, @Nullable Instant time) {
    return time == null ? this : put(name, time.toEpochMilli());
  }

  <E extends Enum<E>> Fields putWord(String name, E constant, E usual) {
    return constant == usual ? this : put(name, Words.of(constant));
  }

  Fields putLines(String name, Stream<?> items) {
    String lines = items.map(Object::toString).collect(joining("\n"));
    return lines.isEmpty() ? this : put(name, lines);
  }

  Fields putMetadata(JsonText metadata) {
    return metadata.equals(JsonText.EMPTY) ? this : put(METADATA, metadata);
  }

  String text(String name) {
    String text = texts.get(name);
    if (text == null) {
      throw new StoreException("a stored record lacks its field '" + name + "'");
    }
    return text;
  }

  long number(String name) {
    return Long.parseLong(text(name));
  }

  Instant time(String name) {
    return Instant.ofEpochMilli(number(name));
  }

  @Nullable String optionalText(String name) {
    return texts.get(name);
  }

  @Nullable Instant optionalTime(String name) {
    return texts.containsKey(name) ? time(name) : null;
  }

  <V> @Nullable V optional(String name, Function<String, V> parser) {
    String text = texts.get(name);
    return text == null ? null : parser.apply(text);
  }

  <E extends Enum<E>> E word(String name, E usual) {
    String word = texts.get(name);
    return word == null ? usual : Words.parse(usual.getDeclaringClass(), name, word);
  }

  Stream<String> lines(String name) {
    return texts.getOrDefault(name, "").lines();
  }

  JsonText metadata() {
    return JsonText.of(texts.getOrDefault(METADATA, JsonText.EMPTY.text()));
  }
}
