package dev.tagyard.domain;

import java.util.regex.Pattern;

/** Validates the name of a tenant or a rule. */
@Internal
public final class Slug {
  private static final Pattern FORM = Pattern.compile("[a-z0-9][a-z0-9_.-]{0,63}");

  private Slug() {}

  /** Returns {@code text} if it has the form. */
  public static String require(String what, String text) {
    if (!FORM.matcher(text).matches()) {
      throw Code.INVALID_REQUEST.refusal(
          "%s %s is not valid; use 1-64 of a-z 0-9 _ - . and start with a letter or digit",
          what, Text.quote(text));
    }
    return text;
  }
}
