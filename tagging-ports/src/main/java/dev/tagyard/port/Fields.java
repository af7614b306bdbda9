package dev.tagyard.port;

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
