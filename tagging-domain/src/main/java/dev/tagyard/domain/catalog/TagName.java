package dev.tagyard.domain.catalog;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Text;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A normalised name: {@code Hot Lead} and {@code hot-lead} are one. Names are stored, so the rule
 * in {@link #normalize} is part of the storage format.
 */
public record TagName(String value) implements TagRef, Comparable<TagName> {
  public static final int MAX_BYTES = 512;

  /** Longer text cannot normalise to a valid name, so it is refused without being normalised. */
  private static final int MAX_TYPED_BYTES = 8 * MAX_BYTES;

  private static final Pattern PLAIN = Pattern.compile("[!-@\\[-~]*");
  private static final Pattern INVISIBLE =
      Pattern.compile(
          "[\\u00AD\\u061C\\u200B\\u200E\\u200F\\u202A-\\u202E\\u2060\\u2066-\\u2069\\uFE0E\\uFE0F\\uFEFF]");
  private static final Pattern DOTTED_I = Pattern.compile("i\\u0307+");
  private static final Pattern SPACES = Pattern.compile("\\p{IsWhite_Space}+");

  /** Takes a name as it was stored. Callers' text goes through {@link #of}. */
  public TagName {
    Text.requireIdentifier("tag name", value, MAX_BYTES);
    if (TagId.hasForm(value)) {
      throw Code.INVALID_REQUEST.refusal(
          "tag name %s has the form of a tag id; choose another", Text.quote(value));
    }
  }

  /** The name that {@code spelling} stands for. */
  public static TagName of(String spelling) {
    return new TagName(normalize(spelling));
  }

  /** Normalises any text, such as a prefix, whether or not the result is a valid name. */
  public static String normalize(String spelling) {
    if (spelling.length() > MAX_TYPED_BYTES) {
      Text.requireAtMost("tag name", spelling, MAX_BYTES, Code.INVALID_REQUEST);
    }
    if (PLAIN.matcher(spelling).matches()) {
      return spelling;
    }
    String folded =
        nfkc(INVISIBLE.matcher(spelling).replaceAll(""))
            .toLowerCase(Locale.ROOT)
            .toUpperCase(Locale.ROOT)
            .toLowerCase(Locale.ROOT)
            .replace('ς', 'σ');
    String composed = nfkc(DOTTED_I.matcher(folded).replaceAll("i"));
    return SPACES.matcher(Text.trim(composed)).replaceAll("-");
  }

  /** The text before its first colon, as in {@code region:emea}; null if it has none. */
  public @Nullable String key() {
    int colon = value.indexOf(':');
    return colon < 1 ? null : value.substring(0, colon);
  }

  /** Normalises a key, which may be typed with its colon. */
  public static String keyOf(String spelling) {
    String key = normalize(spelling);
    key = key.endsWith(":") ? key.substring(0, key.length() - 1) : key;
    if (key.contains(":")) {
      throw Code.INVALID_REQUEST.refusal(
          "the key %s holds a colon; give only the text before the first", Text.quote(spelling));
    }
    return Text.requireLine(
        "key", Text.requireAtMost("key", key, MAX_BYTES - 1, Code.INVALID_REQUEST));
  }

  private static String nfkc(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFKC);
  }

  @Override
  public int compareTo(TagName other) {
    return Text.compare(value, other.value);
  }

  @Override
  public String toString() {
    return value;
  }
}
