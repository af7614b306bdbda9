package dev.tagyard.app.monitor;

import java.util.regex.Pattern;

/** The last defence for text that may repeat a store's URL. */
public final class Passwords {
  private static final Pattern IN_URL = Pattern.compile("(://[^:/@\\s]*:)\\S*@");

  private Passwords() {}

  public static String mask(String text) {
    return IN_URL.matcher(text).replaceAll("$1***@");
  }
}
