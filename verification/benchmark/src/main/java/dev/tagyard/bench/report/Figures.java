package dev.tagyard.bench.report;

import dev.tagyard.bench.load.Timings;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Numbers as the tables show them: to three digits, with their units. */
public final class Figures {
  private static final MathContext DIGITS = new MathContext(3);

  private Figures() {}

  public static String number(double value) {
    BigDecimal rounded = BigDecimal.valueOf(value).round(DIGITS).stripTrailingZeros();
    return String.format(Locale.ROOT, "%,." + Math.max(0, rounded.scale()) + "f", rounded);
  }

  /** A count, with every digit. */
  public static String exact(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  /** The p50 and p99, in milliseconds. */
  public static String percentiles(Timings timings) {
    return number(timings.p50()) + " / " + number(timings.p99());
  }
}
