package dev.tagyard.engine.internal.files.workbook;

import static java.util.Objects.requireNonNullElse;

import dev.tagyard.domain.Text;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.Cell;
import org.jspecify.annotations.Nullable;

/** A cell as text: a date in ISO form, and a whole number with its format's zeros and text. */
final class CellText {
  /** All that a spreadsheet keeps of a number. */
  private static final MathContext DIGITS = new MathContext(15);

  private static final int MAX_FORMAT_CHARS = 255;
  private static final int DAYS_TO_YEAR_10000 = 2_958_466;
  private static final Pattern LITERALS = Pattern.compile("\"[^\"]*\"|\\[[^\\]]*]|[\\\\_*].");
  private static final Pattern DATE_FIELD = Pattern.compile("[ydhms]", Pattern.CASE_INSENSITIVE);

  /** How a control character is stored, and the underscore of a text that only looks like one. */
  private static final Pattern ESCAPE = Pattern.compile("_x(00[01]\\p{XDigit}|005[Ff])_");

  private static final Pattern MASK_PART = Pattern.compile("[0 -]|\\\\.|\"[^\"]*\"");

  /** Such as {@code 00000}, {@code 000\-0000} or {@code "INV-"0000}. */
  private static final Pattern DIGIT_MASK = Pattern.compile("(?:" + MASK_PART + ")++");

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
        : Text.trim(unescaped(cell.getText()).replace("\r", ""));
  }

  private static String unescaped(String text) {
    return ESCAPE
        .matcher(text)
        .replaceAll(escape -> Character.toString(HexFormat.fromHexDigits(escape.group(1))));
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
        ? masked(number.toPlainString(), format)
        : number.toPlainString();
  }

  /** Fills the mask's zeros from the right. The first takes all the digits that are left. */
  private static String masked(String digits, String mask) {
    List<String> parts = MASK_PART.matcher(mask).results().map(MatchResult::group).toList();
    int firstZero = parts.indexOf("0");
    var text = new StringBuilder();
    int left = digits.length();
    for (int i = parts.size() - 1; i >= 0; i--) {
      String part = parts.get(i);
      if (part.equals("0") && left > 0) {
        int from = i == firstZero ? 0 : left - 1;
        text.insert(0, digits, from, left);
        left = from;
      } else {
        text.insert(0, part.startsWith("\\") ? part.substring(1) : part.replace("\"", ""));
      }
    }
    return firstZero < 0 ? digits : Text.trim(text.toString());
  }
}
