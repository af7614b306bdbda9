package dev.tagyard.engine.internal.files.csv;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Text;
import dev.tagyard.engine.file.Column;
import dev.tagyard.engine.internal.files.Lines;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Reads what a cell means, given the spellings that spreadsheets and databases write. An export has
 * none of those, so its cells are taken literally.
 */
final class Cells {
  private static final String DATABASE_NULL = "\\N";
  private static final Set<String> FORMULA_ERRORS =
      Set.of("#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!");
  private static final Pattern SCIENTIFIC = Pattern.compile("-?\\d(?:[.,]\\d+)?[Ee]\\+\\d+");
  private static final Pattern NEEDLESS_DECIMALS = Pattern.compile("-?\\d+[.,]0+");

  private final Header header;
  private final Charset charset;
  private final Warnings warnings;
  private final boolean literal;

  Cells(Table table, Warnings warnings) {
    this.header = table.header();
    this.charset = table.charset();
    this.warnings = warnings;
    this.literal = header.isOfExport();
  }

  static boolean isEmpty(String cell) {
    return cell.isEmpty() || cell.equals(DATABASE_NULL) || cell.equals("=\"\"");
  }

  boolean areLiteral() {
    return literal;
  }

  /** A cell's trimmed text; empty if it is blank, or the file has no such column. */
  Optional<String> word(Row row, Column column) {
    String text = Text.trim(read(row, column, written(row, column)));
    return text.isEmpty() ? Optional.empty() : Optional.of(text);
  }

  /** The trimmed text of one of the tag cells. */
  String tags(Row row, int position) {
    return Text.trim(read(row, Column.TAG, row.cell(position)));
  }

  /** An entity's or a tagger's id, with any spaces that its quotes hold. */
  String id(Row row, Column column) {
    String cell = withoutOuterLineBreaks(written(row, column));
    if (mayBeChangedNumber(cell)) {
      checkNumber(row, column, cell);
    }
    return read(row, column, cell);
  }

  /** An export's id may be spelt in any way, but the file may since have been in a spreadsheet. */
  private void checkNumber(Row row, Column column, String cell) {
    if (SCIENTIFIC.matcher(cell).matches()) {
      if (!literal) {
        throw Code.INVALID_REQUEST.refusal(
            "%s %s is a number whose digits were lost in a spreadsheet; get the file again with"
                + " that column as text, or write the cell as =\"%s\" if it is the id",
            column, Text.quote(cell), cell.length() > 30 ? "..." : cell);
      }
      warnings.add(Warnings.Kind.SCIENTIFIC_ID, row, column, cell);
    } else if (!literal && NEEDLESS_DECIMALS.matcher(cell).matches()) {
      warnings.add(Warnings.Kind.DECIMAL_ID, row, column, cell);
    }
  }

  private String written(Row row, Column column) {
    List<Integer> positions = header.positions(column);
    return positions.isEmpty() ? "" : row.cell(positions.get(0));
  }

  private String read(Row row, Column column, String cell) {
    if (cell.isEmpty()) {
      return cell;
    }
    if (Lines.isDamaged(cell)) {
      throw Code.INVALID_REQUEST.refusal(
          "%s holds bytes that are not %s; give the file's encoding, such as windows-1252",
          column, charset);
    }
    if (!literal) {
      if (isEmpty(cell)) {
        return "";
      } else if (FormulaEscaping.isTextConstant(cell)) {
        return cell.substring(2, cell.length() - 1);
      } else if (cell.equals("NULL")) {
        warnings.add(Warnings.Kind.NULL_WORD, row, column, cell);
      } else if (cell.charAt(0) == '#' && FORMULA_ERRORS.contains(cell)) {
        warnings.add(Warnings.Kind.FORMULA_ERROR, row, column, cell);
      }
    }
    return FormulaEscaping.unguard(cell);
  }

  /** Spares most ids the patterns. */
  private static boolean mayBeChangedNumber(String cell) {
    return cell.indexOf('.') > 0 || cell.indexOf(',') > 0 || cell.indexOf('+') > 0;
  }

  private static String withoutOuterLineBreaks(String cell) {
    int start = 0;
    int end = cell.length();
    while (start < end && cell.charAt(start) == '\n') {
      start++;
    }
    while (end > start && cell.charAt(end - 1) == '\n') {
      end--;
    }
    return cell.substring(start, end);
  }
}
