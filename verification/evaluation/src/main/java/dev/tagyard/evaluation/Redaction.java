package dev.tagyard.evaluation;

import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.regex.Pattern;

/** Keeps URLs' credentials out of text that others wrote, such as a failed assertion. */
final class Redaction {
  private static final Pattern CREDENTIALS = Pattern.compile("://.*@");
  private static final Pattern PARAMETERS = Pattern.compile("(://\\S*?)\\?\\S*");
  private static final int LONGEST = 300;

  private Redaction() {}

  /** A failure on one line. */
  static String of(Throwable failure) {
    Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
    Throwable shown = Objects.requireNonNullElse(cause, failure);
    String line =
        Objects.requireNonNullElse(shown.getMessage(), shown.toString())
            .strip()
            .replaceAll("\\s+", " ");
    String safe = PARAMETERS.matcher(CREDENTIALS.matcher(line).replaceAll("://")).replaceAll("$1");
    return safe.length() > LONGEST ? safe.substring(0, LONGEST) + "..." : safe;
  }
}
