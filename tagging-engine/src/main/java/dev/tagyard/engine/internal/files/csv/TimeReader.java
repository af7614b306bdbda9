package dev.tagyard.engine.internal.files.csv;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.schedule.Times;
import dev.tagyard.engine.file.Column;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses a time in any common format, and refuses one that is ambiguous. */
final class TimeReader {
  /** For each such format, the decimal places from its unit to milliseconds. */
  private static final Map<String, Integer> EPOCH_FORMATS =
      Map.of("epoch-seconds", 3, "epoch-millis", 0, "epoch-micros", -3);

  /** Allows for a wrong zone, and for a clock that is a little fast. */
  private static final Duration MAX_AHEAD = Duration.ofDays(1);

  private static final int MAX_CHARS = 100;
  private static final int MILLISECOND_DIGITS = 13;
  private static final Pattern NUMBER = Pattern.compile("(\\d{1,18})(\\.\\d+)?");

  /** A year, a spreadsheet's count of days, or a date with nothing between its parts. */
  private static final Pattern DATE_LIKE_DIGITS = Pattern.compile("\\d{4,8}|(19|20)\\d{10}");

  private static final Pattern SPACES = Pattern.compile("\\p{IsWhite_Space}+");
  private static final Pattern WITH_CLOCK =
      Pattern.compile(
          "(?<date>.+?)(?:T|,? )(?<hour>\\d\\d?):(?<minute>\\d\\d)"
              + "(?::(?<second>\\d\\d)(?:[.,](?<fraction>\\d{1,3})\\d*)?)?"
              + " ?(?:(?<half>[ap])m)? ?(?<utc>Z|UTC|GMT)?(?<offset>[+-]\\d\\d(?::?\\d\\d)?)?",
          Pattern.CASE_INSENSITIVE);

  private final Instant latestApplied;
  private final ZoneId zone;
  private final @Nullable String format;
  private final Optional<DatePattern> pattern;

  /**
   * Reads times in a zone and a format.
   *
   * @param now null if a tagging may have been applied at any time
   */
  TimeReader(ZoneId zone, Optional<String> format, @Nullable Instant now) {
    this.latestApplied = now == null ? Times.MAX : now.plus(MAX_AHEAD);
    this.zone = zone;
    this.format = format.orElse(null);
    this.pattern = format.filter(text -> !EPOCH_FORMATS.containsKey(text)).map(DatePattern::of);
  }

  /** The time, in the offset that the cell gives, or else that the zone then has. */
  OffsetDateTime read(Column column, String cell) {
    try {
      if (cell.length() > MAX_CHARS) {
        throw unknownSpelling();
      }
      Instant latest = column == Column.APPLIED_AT ? latestApplied : Times.MAX;
      OffsetDateTime time = time(withPlainSpaces(cell), latest);
      Instant instant = Times.require(column.toString(), time.toInstant());
      if (instant.isAfter(latest)) {
        throw new Unreadable(
            "is %s, more than a day ahead; correct it, or give its date-format".formatted(instant));
      }
      return instant.atOffset(time.getOffset());
    } catch (Unreadable e) {
      throw Code.INVALID_REQUEST.refusal(
          "%s %s %s", column, Text.quote(cell), requireNonNull(e.getMessage()));
    } catch (DateTimeException e) {
      throw Code.INVALID_REQUEST
          .refusal(
              "%s %s is not on the calendar; check each part, or give its date-format",
              column, Text.quote(cell))
          .causedBy(e);
    }
  }

  /** Most cells have no white space but single spaces, and are spared the pattern. */
  private static String withPlainSpaces(String cell) {
    for (int i = 0; i < cell.length(); i++) {
      if (cell.charAt(i) < ' ' || cell.charAt(i) > '~' || cell.startsWith("  ", i)) {
        return SPACES.matcher(cell).replaceAll(" ");
      }
    }
    return cell;
  }

  private OffsetDateTime time(String text, Instant latest) {
    Optional<TemporalAccessor> whole = pattern.flatMap(given -> given.read(text));
    if (whole.isPresent()) {
      ZoneId in = requireNonNullElse(whole.get().query(TemporalQueries.zone()), zone);
      LocalTime time = whole.get().query(TemporalQueries.localTime());
      LocalDate date = inCentury(text, LocalDate.from(whole.get()), latest);
      return time == null ? date.atStartOfDay(in).toOffsetDateTime() : place(date.atTime(time), in);
    }
    Matcher number = NUMBER.matcher(text);
    if (number.matches()) {
      return sinceEpoch(number.group(1), new BigDecimal(text)).atOffset(ZoneOffset.UTC);
    }
    Matcher clock = WITH_CLOCK.matcher(text);
    return clock.matches()
        ? place(date(clock.group("date"), latest).atTime(timeOfDay(clock)), zoneOf(clock))
        : date(text, latest).atStartOfDay(zone).toOffsetDateTime();
  }

  private Instant sinceEpoch(String digits, BigDecimal number) {
    Integer places = format == null ? null : EPOCH_FORMATS.get(format);
    if (places != null) {
      BigDecimal millis = number.movePointRight(places).min(BigDecimal.valueOf(Long.MAX_VALUE));
      return Instant.ofEpochMilli(millis.longValue());
    }
    if (digits.length() > MILLISECOND_DIGITS) {
      throw new Unreadable(
          "is too long for epoch seconds; give a date-format such as epoch-micros or"
              + " yyyyMMddHHmmss");
    }
    if (DATE_LIKE_DIGITS.matcher(digits).matches()) {
      throw new Unreadable(
          "could be a date, a spreadsheet's day number or epoch seconds; save it as 2022-03-04, or"
              + " give a date-format such as yyyyMMdd or epoch-seconds");
    }
    // As seconds, thirteen digits lie beyond the year 9999.
    return Instant.ofEpochMilli(
        number.movePointRight(digits.length() == MILLISECOND_DIGITS ? 0 : 3).longValue());
  }

  /** A two-digit year is read in this century, unless that is too late. */
  private LocalDate inCentury(String text, LocalDate date, Instant latest) {
    return pattern.orElseThrow().assumedCentury(text, date)
            && date.atStartOfDay(zone).toInstant().isAfter(latest)
        ? date.minusYears(100)
        : date;
  }

  private LocalDate date(String text, Instant latest) {
    Optional<LocalDate> asGiven =
        pattern
            .flatMap(given -> given.read(text))
            .map(read -> inCentury(text, LocalDate.from(read), latest));
    List<LocalDate> readings =
        asGiven.map(List::of).orElseGet(() -> DateFormats.UNIVERSAL.readings(text));
    if (readings.isEmpty() && format == null) {
      readings = DateFormats.LOCAL.readings(text);
    }
    if (readings.isEmpty()) {
      throw unknownSpelling();
    }
    if (readings.size() > 1) {
      throw new Unreadable(
          "could be %s or %s; give a date-format such as %s or %s"
              .formatted(
                  readings.get(0),
                  readings.get(1),
                  like(text, "dd", "MM"),
                  like(text, "MM", "dd")));
    }
    return readings.get(0);
  }

  private static String like(String date, String first, String second) {
    return date.replaceFirst("\\d+", first)
        .replaceFirst("\\d+", second)
        .replaceFirst("\\d+", "yyyy");
  }

  private static LocalTime timeOfDay(Matcher clock) {
    int hour = Integer.parseInt(clock.group("hour"));
    String half = clock.group("half");
    if (half != null) {
      hour = ChronoField.CLOCK_HOUR_OF_AMPM.checkValidIntValue(hour) % 12;
      hour += half.equalsIgnoreCase("p") ? 12 : 0;
    }
    String millis = (requireNonNullElse(clock.group("fraction"), "") + "000").substring(0, 3);
    return LocalTime.of(
            hour,
            Integer.parseInt(clock.group("minute")),
            Integer.parseInt(requireNonNullElse(clock.group("second"), "0")))
        .with(ChronoField.MILLI_OF_SECOND, Integer.parseInt(millis));
  }

  private ZoneId zoneOf(Matcher clock) {
    if (clock.group("offset") != null) {
      return ZoneOffset.of(clock.group("offset"));
    }
    return clock.group("utc") == null ? zone : ZoneOffset.UTC;
  }

  private static OffsetDateTime place(LocalDateTime time, ZoneId in) {
    List<ZoneOffset> offsets = in.getRules().getValidOffsets(time);
    if (offsets.size() != 1) {
      throw new Unreadable(
          "%s in %s, as the clocks change; write it with its offset"
              .formatted(offsets.isEmpty() ? "is skipped" : "comes twice", in));
    }
    return time.atOffset(offsets.get(0));
  }

  private Unreadable unknownSpelling() {
    return new Unreadable(
        format == null
            ? "is not a time in a known spelling; write 2022-03-04 10:11:12, or give its date-format"
            : "does not fit the date-format " + Text.quote(format) + "; change one of them");
  }

  /** A parse failure. Its message continues a sentence that starts with the column and the cell. */
  private static final class Unreadable extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unreadable(String why) {
      super(why, null, false, false);
    }
  }
}
