package dev.tagyard.engine.file;

import static java.util.stream.Collectors.joining;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Text;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;

/** A column of a CSV file of taggings. */
public enum Column {
  TENANT,
  ENTITY_TYPE,
  ENTITY_ID,
  TAG,
  TAGGER,
  APPLIED_AT,
  STARTS_AT,
  ENDS_AT,
  ON_END,
  METADATA;

  /** Keeps NUL, which reveals UTF-16 that was decoded as another encoding. */
  private static final Pattern PUNCTUATION = Pattern.compile("[^\\p{L}\\p{N}\\x00]+");

  /** The column with this name, in any spelling. */
  public static Column parse(String name) {
    return Arrays.stream(values())
        .filter(column -> spellAlike(column.toString(), name))
        .findFirst()
        .orElseThrow(
            () ->
                Code.INVALID_REQUEST.refusal(
                    "there is no column %s; use one of: %s",
                    Text.quote(name),
                    Arrays.stream(values()).map(Column::toString).collect(joining(", "))));
  }

  /** Whether two headings differ only in case, spaces and punctuation. */
  public static boolean spellAlike(String first, String second) {
    String letters = lettersOf(first);
    return letters.isEmpty() ? first.equals(second) : letters.equals(lettersOf(second));
  }

  private static String lettersOf(String heading) {
    return PUNCTUATION
        .matcher(Normalizer.normalize(heading, Normalizer.Form.NFKC))
        .replaceAll("")
        .toLowerCase(Locale.ROOT);
  }

  /** Its usual heading, such as {@code entity_id}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
