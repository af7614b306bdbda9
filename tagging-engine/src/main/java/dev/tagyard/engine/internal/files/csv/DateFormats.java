package dev.tagyard.engine.internal.files.csv;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.time.YearMonth;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Common ways to write a date with a four-digit year. */
final class DateFormats {
  private static final String WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\\.?,? )?";
  private static final String DAY = "(?<day>\\d\\d?)(?:st|nd|rd|th)?";
  private static final String MONTH = "(?<month>\\d\\d?)";
  private static final String NAME = "(?<month>[a-z]{3,9})";
  private static final String YEAR = "(?<year>\\d{4})";
  private static final String GAP = "[-/., ] ?";

  /** Formats that mean the same in every country. */
  static final DateFormats UNIVERSAL =
      new DateFormats(
          YEAR + GAP + MONTH + GAP + DAY,
          YEAR + GAP + NAME + GAP + DAY,
          WEEKDAY + DAY + GAP + NAME + GAP + YEAR,
          WEEKDAY + NAME + GAP + DAY + GAP + YEAR);

  /** Formats whose order of day and month depends on the country. */
  static final DateFormats LOCAL =
      new DateFormats(DAY + GAP + MONTH + GAP + YEAR, MONTH + GAP + DAY + GAP + YEAR);

  private final List<Pattern> forms;

  private DateFormats(String... forms) {
    this.forms =
        Stream.of(forms).map(form -> Pattern.compile(form, Pattern.CASE_INSENSITIVE)).toList();
  }

  /** Every date that the text can mean. Throws if it matches a format but is not a real date. */
  List<LocalDate> readings(String text) {
    List<Matcher> matches =
        forms.stream().map(form -> form.matcher(text)).filter(Matcher::matches).toList();
    List<LocalDate> days = matches.stream().flatMap(DateFormats::day).distinct().toList();
    if (days.isEmpty() && !matches.isEmpty()) {
      throw new DateTimeException("no such day");
    }
    return days;
  }

  private static Stream<LocalDate> day(Matcher match) {
    int year = Integer.parseInt(match.group("year"));
    int day = Integer.parseInt(match.group("day"));
    String month = match.group("month").toUpperCase(Locale.ROOT);
    int number = Character.isDigit(month.charAt(0)) ? Integer.parseInt(month) : 0;
    return Stream.of(Month.values())
        .filter(each -> each.getValue() == number || each.name().startsWith(month))
        .map(each -> YearMonth.of(year, each))
        .filter(each -> each.isValidDay(day))
        .map(each -> each.atDay(day));
  }
}
