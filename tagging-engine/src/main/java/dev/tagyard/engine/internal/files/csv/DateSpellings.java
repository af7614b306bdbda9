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

/** The ways in which people write a day, with a year of four digits. */
final class DateSpellings {
  private static final String WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\\.?,? )?";
  private static final String DAY = "(?<day>\\d\\d?)(?:st|nd|rd|th)?";
  private static final String MONTH = "(?<month>\\d\\d?)";
  private static final String NAME = "(?<month>[a-z]{3,9})";
  private static final String YEAR = "(?<year>\\d{4})";
  private static final String GAP = "[-/., ] ?";

  /** Those that mean the same everywhere. */
  static final DateSpellings UNIVERSAL =
      new DateSpellings(
          YEAR + GAP + MONTH + GAP + DAY,
          YEAR + GAP + NAME + GAP + DAY,
          WEEKDAY + DAY + GAP + NAME + GAP + YEAR,
          WEEKDAY + NAME + GAP + DAY + GAP + YEAR);

  /** Those whose meaning depends on the country. */
  static final DateSpellings LOCAL =
      new DateSpellings(DAY + GAP + MONTH + GAP + YEAR, MONTH + GAP + DAY + GAP + YEAR);

  private final List<Pattern> forms;

  private DateSpellings(String... forms) {
    this.forms =
        Stream.of(forms).map(form -> Pattern.compile(form, Pattern.CASE_INSENSITIVE)).toList();
  }

  /** Each day that the text can mean. Fails if it has a known form, but is not on the calendar. */
  List<LocalDate> readings(String text) {
    List<Matcher> matches =
        forms.stream().map(form -> form.matcher(text)).filter(Matcher::matches).toList();
    List<LocalDate> days = matches.stream().flatMap(DateSpellings::day).distinct().toList();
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
