package dev.tagyard.engine.internal.files.workbook;

import static java.util.stream.Collectors.joining;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.Text;
import dev.tagyard.engine.internal.files.workbook.Workbook.SheetRow;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;

/** A workbook as fastexcel reads it. That reports damage by many kinds of exception. */
final class ExcelWorkbook implements Workbook {
  /** A short text takes about twice as much memory as its XML has bytes. */
  private static final int HEAP_PER_BYTE = 2;

  private static final int MAX_ROW_CHARS = 1024 * 1024;
  private static final int SHEETS_SHOWN = 12;

  private final ReadableWorkbook book;
  private final Iterator<Row> rows;
  private final WorkbookSurvey survey;
  private long number;

  private ExcelWorkbook(ReadableWorkbook book, Optional<String> sheet, WorkbookSurvey survey)
      throws IOException {
    this.book = book;
    this.survey = survey;
    try {
      this.rows = sheet(sheet).openStream().iterator();
    } catch (IOException | RuntimeException e) {
      book.close();
      throw e;
    }
  }

  static Workbook open(WorkbookFile file, Optional<String> sheet, LongConsumer reserve) {
    try {
      var survey = new WorkbookSurvey(file.file());
      reserve.accept(HEAP_PER_BYTE * survey.heldBytes());
      var options = new ReadingOptions(survey.hasStyles(), true);
      return new ExcelWorkbook(new ReadableWorkbook(file.file(), options), sheet, survey);
    } catch (IOException | RuntimeException e) {
      throw explained(e);
    }
  }

  @Override
  public List<String> sheets() {
    return worksheets().map(Sheet::getName).toList();
  }

  @Override
  public Optional<SheetRow> next() {
    try {
      if (!rows.hasNext()) {
        return Optional.empty();
      }
      Row row = rows.next();
      number = Math.max(number + 1, row.getRowNum()); // A row need not state its number.
      List<String> cells = row.stream().map(CellText::of).toList();
      if (cells.stream().mapToLong(String::length).sum() > MAX_ROW_CHARS) {
        throw Code.TOO_LARGE.refusal(
            "row %d is longer than the limit of %d characters", number, MAX_ROW_CHARS);
      }
      return Optional.of(new SheetRow(number, cells, uncalculated(row)));
    } catch (IllegalStateException e) {
      throw survey.hasIsoDates() ? isoDates(e) : explained(e);
    } catch (RuntimeException e) {
      throw explained(e);
    }
  }

  @Override
  public void close() throws IOException {
    book.close();
  }

  /** The library gives null for an empty text too, so only a workbook with no such result tells. */
  private List<Integer> uncalculated(Row row) {
    if (survey.hasTextResults()) {
      return List.of();
    }
    return row.stream()
        .filter(cell -> cell != null && cell.getFormula() != null && cell.getValue() == null)
        .map(Cell::getColumnIndex)
        .toList();
  }

  private Stream<Sheet> worksheets() {
    return book.getSheets().filter(sheet -> !survey.isChart(sheet.getId()));
  }

  private Sheet sheet(Optional<String> name) {
    return worksheets()
        .filter(
            sheet ->
                name.map(sheet.getName()::equalsIgnoreCase)
                    .orElse(sheet.getVisibility() == SheetVisibility.VISIBLE))
        .findFirst()
        .orElseThrow(
            () ->
                Code.INVALID_REQUEST.refusal(
                    "the workbook has no sheet of cells %s; give the option sheet as one of: %s",
                    name.map(Text::quote).orElse("that is visible"),
                    sheets().stream().limit(SHEETS_SHOWN).map(Text::quote).collect(joining(", "))));
  }

  private static Refusal isoDates(Exception cause) {
    return Code.INVALID_REQUEST
        .refusal(
            "the sheet stores dates as ISO text cells, which cannot be read; save it again from a spreadsheet program, or as CSV")
        .causedBy(cause);
  }

  private static Refusal explained(Exception failure) {
    return failure instanceof Refusal refusal ? refusal : WorkbookFile.damaged(failure);
  }
}
