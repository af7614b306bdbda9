package dev.tagyard.domain;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Locale;

/**
 * How enum constants are spelled in JSON, files and stores: {@code TAG_DELETED} is {@code
 * tag-deleted}.
 */
@Internal
public final class Words {
  private Words() {}

  public static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** The constant spelled {@code word}. A refusal names {@code field} and lists the choices. */
  public static <E extends Enum<E>> E parse(Class<E> type, String field, String word) {
    E[] constants = type.getEnumConstants();
    for (E constant : constants) {
      if (of(constant).equals(word)) {
        return constant;
      }
    }
    String choices = Arrays.stream(constants).map(Words::of).collect(joining(", "));
    throw Code.INVALID_REQUEST.refusal(
        "%s cannot be %s; use one of: %s", field, Text.quote(word), choices);
  }
}
