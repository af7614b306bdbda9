package dev.tagyard.engine.internal.files.workbook;

import static java.util.Objects.requireNonNullElse;

import dev.tagyard.domain.Text;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Locale;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.Cell;
import org.jspecify.annotations.Nullable;

/** A cell as text: a date in ISO form, and a whole number with the zeros that its format shows. */
final class CellText {
  /** All that a spreadsheet keeps of a number. */
  private static final MathContext DIGITS = new MathContext(15);

  private static final int MAX_FORMAT_CHARS = 255;
  private static final int DAYS_TO_YEAR_10000 = 2_958_466;
  private static final Pattern LITERALS = Pattern.compile("\"[^\"]*\"|\\[[^\\]]*]|[\\\\_*].");
  private static final Pattern DATE_FIELD = Pattern.compile("[ydhms]", Pattern.CASE_INSENSITIVE);

  /** Such as {@code 00000} or {@code 000\-0000}. */
  private static final Pattern DIGIT_MASK = Pattern.compile("0[0\\\\ -]*");

  private CellText() {}

  static String of(@Nullable Cell cell) {
    if (cell == null) {
      return "";
    }
    if (cell.getValue() instanceof BigDecimal number) {
      String given = requireNonNullElse(cell.getDataFormatString(), "");
      String format = given.length() > MAX_FORMAT_CHARS ? "" : given;
      return isDate(requireNonNullElse(cell.getDataFormatId(), 0), format)
              && number.signum() >= 0
              && number.doubleValue() < DAYS_TO_YEAR_10000
          ? date(cell.asDate(), number)
          : number(number, format);
    }
    return cell.getValue() instanceof Boolean
        ? cell.getText().toUpperCase(Locale.ROOT)
        : Text.trim(cell.getText().replace("_x000D_", "")); // How a carriage return is stored.
  }

  /** The built-in formats for dates have fixed ids, and some have no text. */
  private static boolean isDate(int id, String format) {
    return (id >= 14 && id <= 22)
        || (id >= 27 && id <= 36)
        || (id >= 50 && id <= 58)
        || DATE_FIELD.matcher(LITERALS.matcher(format).replaceAll("")).find();
  }

  private static String date(LocalDateTime time, BigDecimal days) {
    if (days.compareTo(BigDecimal.ONE) < 0) {
      return time.toLocalTime().toString();
    }
    return time.toLocalTime().equals(LocalTime.MIDNIGHT)
        ? time.toLocalDate().toString()
        : time.toString();
  }

  private static String number(BigDecimal stored, String format) {
    BigDecimal number = stored.round(DIGITS).stripTrailingZeros();
    if (number.precision() - (long) number.scale() > DIGITS.getPrecision()) {
      // Its last digits are gone, which the exponent tells the reader of ids.
      return String.format(Locale.ROOT, "%.14E", number.doubleValue());
    }
    if (number.scale() > 0) {
      return number.toString();
    }
    return number.signum() >= 0 && DIGIT_MASK.matcher(format).matches()
        ? masked(number.toPlainString(), format.replace("\\", ""))
        : number.toPlainString();
  }

  private static String masked(String digits, String mask) {
    var text = new StringBuilder(mask);
    int left = digits.length();
    for (int i = mask.length() - 1; i >= 0 && left > 0; i--) {
      if (mask.charAt(i) == '0') {
        text.setCharAt(i, digits.charAt(--left));
      }
    }
    return Text.trim(digits.substring(0, left) + text);
  }
}
