package dev.tagyard.app.monitor;

import java.util.regex.Pattern;

/** Masks the password in any URL, in case a message repeats a store's. */
public final class Passwords {
  private static final Pattern IN_URL = Pattern.compile("(://[^:/@\\s]*:)\\S*@");

  private Passwords() {}

  public static String mask(String text) {
    return IN_URL.matcher(text).replaceAll("$1***@");
  }
}
