package dev.tagyard.domain.search;

import dev.tagyard.domain.catalog.TagName;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A tag's value that can be compared: a decimal number, or an ISO date.
 *
 * @param number for a date, its days since 1970
 */
public record OrderedValue(BigDecimal number, boolean isDate) {
  private static final Pattern DECIMAL = Pattern.compile("[+-]?(\\d++(\\.\\d++)?|\\.\\d++)");
  private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");

  /** Empty for any other text. */
  static Optional<OrderedValue> parse(String text) {
    if (text.length() <= TagName.MAX_BYTES && DECIMAL.matcher(text).matches()) {
      return Optional.of(new OrderedValue(new BigDecimal(text), false));
    }
    try {
      return Optional.of(text)
          .filter(DATE.asMatchPredicate())
          .map(
              date ->
                  new OrderedValue(BigDecimal.valueOf(LocalDate.parse(date).toEpochDay()), true));
    } catch (DateTimeParseException noSuchDay) {
      return Optional.empty();
    }
  }

  /** As a query writes it. */
  @Override
  public String toString() {
    return isDate
        ? LocalDate.ofEpochDay(number.longValueExact()).toString()
        : number.toPlainString();
  }
}
