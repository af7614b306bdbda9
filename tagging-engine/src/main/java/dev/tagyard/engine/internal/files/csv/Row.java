package dev.tagyard.engine.internal.files.csv;

import dev.tagyard.domain.Text;
import java.util.List;

/**
 * One row of a file, which spans lines if a quoted cell does.
 *
 * @param malformed whether its quoting is invalid; its only cell is then the whole line
 */
record Row(long line, long lastLine, List<String> cells, boolean malformed) {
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
    return true;
  }

  int chars() {
    int chars = cells.size();
    for (String cell : cells) {
      chars += cell.length();
    }
    return chars;
  }
}
