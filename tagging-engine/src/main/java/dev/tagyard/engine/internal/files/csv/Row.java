package dev.tagyard.engine.internal.files.csv;

import dev.tagyard.domain.Text;
import dev.tagyard.engine.internal.files.workbook.Workbook.SheetRow;
import java.util.List;

/**
 * One row of a file, which spans lines if a quoted cell does.
 *
 * @param malformed whether its quoting is invalid; its only cell is then the whole line
 * @param uncalculated the positions of a workbook's formulas that have no saved value
 */
record Row(
    long line, long lastLine, List<String> cells, boolean malformed, List<Integer> uncalculated) {
  Row(long line, long lastLine, List<String> cells, boolean malformed) {
    this(line, lastLine, cells, malformed, List.of());
  }

  static Row of(SheetRow row) {
    return new Row(row.number(), row.number(), row.cells(), false, row.uncalculated());
  }

  /** Empty beyond the row's end. */
  String cell(int position) {
    return position < cells.size() ? cells.get(position) : "";
  }

  boolean isBlank() {
    for (String cell : cells) {
      if (!Text.trim(cell).isEmpty()) {
        return false;
      }
    }
    return uncalculated.isEmpty();
  }

  int chars() {
    int chars = cells.size();
    for (String cell : cells) {
      chars += cell.length();
    }
    return chars;
  }
}
