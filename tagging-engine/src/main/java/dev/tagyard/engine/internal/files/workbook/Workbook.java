package dev.tagyard.engine.internal.files.workbook;

import dev.tagyard.domain.Code;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;

/** One sheet of an {@code .xlsx} file, read a row at a time. */
public interface Workbook extends Closeable {
  /**
   * A row's cells, as they are shown.
   *
   * @param number from 1
   * @param uncalculated the positions of the formulas that have no saved value, as a script leaves
   *     them
   */
  record SheetRow(long number, List<String> cells, List<Integer> uncalculated) {}

  /** The names of its sheets, other than charts. */
  List<String> sheets();

  Optional<SheetRow> next();

  /**
   * Reads a zip file to its end, and opens the named sheet, or else the first that is visible.
   *
   * @param reserve is told how much memory the workbook needs, and may refuse
   */
  static Workbook open(InputStream zip, Optional<String> sheet, LongConsumer reserve)
      throws IOException {
    try (var file = new WorkbookFile(zip)) {
      requireLibrary();
      return ExcelWorkbook.open(file, sheet, reserve);
    }
  }

  /**
   * It is optional, since its XML parser would become the default of the program that embeds us.
   */
  private static void requireLibrary() {
    try {
      Class.forName("org.dhatim.fastexcel.reader.ReadableWorkbook");
    } catch (ClassNotFoundException e) {
      throw Code.UNSUPPORTED_MEDIA_TYPE
          .refusal(
              "the file is a workbook; save it as CSV, or add org.dhatim:fastexcel-reader to the program's dependencies")
          .causedBy(e);
    }
  }
}
