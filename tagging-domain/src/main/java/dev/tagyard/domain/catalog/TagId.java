package dev.tagyard.domain.catalog;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.Text;
import java.util.Locale;
import java.util.regex.Pattern;

/** A tag's permanent id: {@code tag_} and a ULID. */
public record TagId(String value) implements TagRef, Comparable<TagId> {
  public static final String PREFIX = "tag_";

  private static final int LENGTH = 30;
  private static final Pattern FORM =
      Pattern.compile("tag_[0-9A-HJKMNP-TV-Z]{26}", Pattern.CASE_INSENSITIVE);

  /** Takes an id as it was stored. Callers' text goes through {@link #parse}. */
  public TagId {
    if (value.length() != LENGTH || !value.startsWith(PREFIX)) {
      throw notAnId(value);
    }
  }

  /** Reads an id, in any case. */
  public static TagId parse(String text) {
    if (!hasForm(text)) {
      throw notAnId(text);
    }
    return new TagId(PREFIX + text.substring(PREFIX.length()).toUpperCase(Locale.ROOT));
  }

  static boolean hasForm(String text) {
    return text.length() == LENGTH && FORM.matcher(text).matches();
  }

  private static Refusal notAnId(String text) {
    return Code.INVALID_REQUEST.refusal(
        "%s is not a tag id, which is tag_ and a ULID", Text.quote(text));
  }

  @Override
  public int compareTo(TagId other) {
    return value.compareTo(other.value);
  }

  @Override
  public String toString() {
    return value;
  }
}
