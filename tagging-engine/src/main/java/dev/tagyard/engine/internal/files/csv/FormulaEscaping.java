package dev.tagyard.engine.internal.files.csv;

/** Reversibly escapes a cell that a spreadsheet would run as a formula. */
final class FormulaEscaping {
  private FormulaEscaping() {}

  static String guard(String cell) {
    return looksLikeOne(cell) ? "'" + cell : cell;
  }

  static String unguard(String cell) {
    return cell.startsWith("'") && looksLikeOne(cell) ? cell.substring(1) : cell;
  }

  /** Whether it is like {@code ="0042"}, a formula that only keeps its text from being a number. */
  static boolean isTextConstant(String cell) {
    return cell.startsWith("=\"") && cell.indexOf('"', 2) == cell.length() - 1;
  }

  private static boolean looksLikeOne(String cell) {
    int first = 0;
    while (first < cell.length() && cell.charAt(first) == '\'') {
      first++;
    }
    return first < cell.length() && "=+-@".indexOf(cell.charAt(first)) >= 0;
  }
}
