package dev.tagyard.domain.schedule;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.Text;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAmount;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An ISO 8601 duration, such as {@code PT90S}, {@code P2W} or {@code P1M}. It keeps its spelling.
 */
public final class Span {
  private static final Pattern FORM =
      Pattern.compile(
          "P(?=.)((?:\\d{1,9}Y)?(?:\\d{1,9}M)?(?:\\d{1,9}W)?(?:\\d{1,9}D)?)"
              + "(T(?=.)(?:\\d{1,12}H)?(?:\\d{1,12}M)?(?:\\d{1,12}(?:[.,]\\d{1,9})?S)?)?");

  private final String text;
  private final Period calendar;
  private final Duration clock;

  private Span(String text, Period calendar, Duration clock) {
    this.text = text;
    this.calendar = calendar;
    this.clock = clock;
  }

  /** Reads a duration that is not negative. A refusal names {@code field}. */
  public static Span parse(String field, String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()) {
      throw Code.INVALID_REQUEST.refusal(
          "%s %s is not a duration; write it as PT90S, P7D, P2W or P1M", field, Text.quote(text));
    }
    try {
      return new Span(
          text,
          parts.group(1).isEmpty() ? Period.ZERO : Period.parse("P" + parts.group(1)),
          parts.group(2) == null ? Duration.ZERO : Duration.parse("P" + parts.group(2)));
    } catch (DateTimeException | ArithmeticException e) {
      throw Code.INVALID_REQUEST
          .refusal("%s %s is too long; shorten it", field, Text.quote(text))
          .causedBy(e);
    }
  }

  public static Span parse(String text) {
    return parse("duration", text);
  }

  /** The span of a {@link Duration} or a {@link Period}. */
  public static Span of(TemporalAmount amount) {
    return parse(amount.toString());
  }

  public boolean isZero() {
    return calendar.isZero() && clock.toMillis() == 0;
  }

  /** Its length as a time-out or a wait. Months and years are measured from 1 January 1970. */
  public Duration length() {
    return Duration.between(Instant.EPOCH, after(Instant.EPOCH));
  }

  /** The instant this long after {@code start}, counting calendar units in UTC. */
  public Instant after(Instant start) {
    return after(start, ZoneOffset.UTC);
  }

  /** The same, counting calendar units in {@code offset}. */
  public Instant after(Instant start, ZoneOffset offset) {
    try {
      return Times.require("time", start.atOffset(offset).plus(calendar).plus(clock).toInstant());
    } catch (DateTimeException | ArithmeticException | Refusal e) {
      throw Code.INVALID_SCHEDULE
          .refusal("%s after %s is past the year 9999; shorten it", text, start)
          .causedBy(e);
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Span span && text.equals(span.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  @Override
  public String toString() {
    return text;
  }
}
