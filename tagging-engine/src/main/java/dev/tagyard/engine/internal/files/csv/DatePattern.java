package dev.tagyard.engine.internal.files.csv;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.Text;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** The option {@code date-format}. */
final class DatePattern {
  private static final ZonedDateTime SAMPLE = ZonedDateTime.parse("2022-11-23T15:47:58Z[UTC]");

  private static final Pattern TWO_DIGIT_YEAR = Pattern.compile("(?<![yu])(yy|uu)(?![yu])");

  private final DateTimeFormatter formatter;
  private final boolean hasTwoDigitYear;

  private DatePattern(DateTimeFormatter formatter, boolean hasTwoDigitYear) {
    this.formatter = formatter;
    this.hasTwoDigitYear = hasTwoDigitYear;
  }

  /** Refuses a pattern that would lose part of what it reads, as {@code YYYY} and {@code hh} do. */
  static DatePattern of(String pattern) {
    try {
      DateTimeFormatter formatter =
          new DateTimeFormatterBuilder()
              .parseCaseInsensitive()
              .parseLenient()
              .appendPattern(pattern)
              .parseDefaulting(ChronoField.ERA, 1)
              .toFormatter(Locale.ENGLISH)
              .withResolverStyle(ResolverStyle.STRICT);
      if (!readsWhatItWrites(formatter)) {
        throw invalid(pattern);
      }
      return new DatePattern(formatter, TWO_DIGIT_YEAR.matcher(pattern).find());
    } catch (IllegalArgumentException | DateTimeException e) {
      throw invalid(pattern).causedBy(e);
    }
  }

  /** Empty if the text does not match the pattern. Throws if it matches but is not a real date. */
  Optional<TemporalAccessor> read(String text) {
    var position = new ParsePosition(0);
    boolean fits =
        formatter.parseUnresolved(text, position) != null && position.getIndex() == text.length();
    return fits ? Optional.of(formatter.parse(text)) : Optional.empty();
  }

  /** Whether the text left the century of this date open. The pattern also takes whole years. */
  boolean assumedCentury(String text, LocalDate date) {
    return hasTwoDigitYear && !text.contains(Integer.toString(date.getYear()));
  }

  private static boolean readsWhatItWrites(DateTimeFormatter formatter) {
    TemporalAccessor read = formatter.parse(formatter.format(SAMPLE));
    return SAMPLE.toLocalDate().equals(read.query(TemporalQueries.localDate()))
        && (read.query(TemporalQueries.localTime()) != null
            || Arrays.stream(ChronoField.values())
                .noneMatch(field -> field.isTimeBased() && read.isSupported(field)));
  }

  private static Refusal invalid(String pattern) {
    return Code.INVALID_REQUEST.refusal(
        "date-format %s does not describe a whole date; write it like dd/MM/yyyy or"
            + " M/d/yyyy HH:mm:ss, where case matters",
        Text.quote(pattern));
  }
}
