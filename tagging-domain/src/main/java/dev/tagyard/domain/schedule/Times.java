package dev.tagyard.domain.schedule;

import static java.util.Objects.requireNonNullElse;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Internal;
import dev.tagyard.domain.Text;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tagyard's instants: whole milliseconds in the years 1970 to 9999. */
@Internal
public final class Times {
  public static final Instant MAX = Instant.parse("9999-12-31T23:59:59.999Z");

  private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
  private static final Pattern RFC_3339 =
      Pattern.compile(
          "(\\d{4}-\\d\\d-\\d\\d)[Tt](\\d\\d:\\d\\d:\\d\\d)(?:(\\.\\d{1,3})\\d*)?([Zz]|[+-]\\d\\d:\\d\\d)");

  private Times() {}

  /**
   * Reads RFC 3339 with an offset, or a bare date as midnight UTC. A refusal names {@code field}.
   */
  public static Instant parse(String field, String text) {
    return parseWithOffset(field, text).toInstant();
  }

  /** As {@link #parse}, keeping the offset that the time was written in. */
  public static OffsetDateTime parseWithOffset(String field, String text) {
    try {
      if (DATE.matcher(text).matches()) {
        return require(
            field, LocalDate.parse(text).atStartOfDay(ZoneOffset.UTC).toOffsetDateTime());
      }
      Matcher time = RFC_3339.matcher(text);
      if (time.matches()) {
        String iso =
            time.group(1)
                + 'T'
                + time.group(2)
                + requireNonNullElse(time.group(3), "")
                + time.group(4);
        return require(field, OffsetDateTime.parse(iso));
      }
    } catch (DateTimeParseException e) {
      throw Code.INVALID_REQUEST
          .refusal("%s %s is not on the calendar; check each part", field, Text.quote(text))
          .causedBy(e);
    }
    throw Code.INVALID_REQUEST.refusal(
        "%s %s is not a time; write 2022-05-01T09:30:00Z (with Z or an offset) or 2022-05-01",
        field, Text.quote(text));
  }

  /** Returns {@code time} truncated to milliseconds, if it is in range. */
  public static Instant require(String field, Instant time) {
    Instant truncated = time.truncatedTo(ChronoUnit.MILLIS);
    if (truncated.isBefore(Instant.EPOCH) || truncated.isAfter(MAX)) {
      throw Code.INVALID_REQUEST.refusal(
          "%s %s is out of range; use the years 1970 to 9999", field, time);
    }
    return truncated;
  }

  private static OffsetDateTime require(String field, OffsetDateTime time) {
    return require(field, time.toInstant()).atOffset(time.getOffset());
  }

  /** The earlier of two times, where null means never. */
  public static @Nullable Instant earlier(@Nullable Instant first, @Nullable Instant second) {
    return first == null || (second != null && second.isBefore(first)) ? second : first;
  }

  public static Instant later(Instant first, Instant second) {
    return first.isAfter(second) ? first : second;
  }

  /** Whether {@code time} has come by {@code now}, where null means never. */
  public static boolean reached(@Nullable Instant time, Instant now) {
    return time != null && !time.isAfter(now);
  }
}
