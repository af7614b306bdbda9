package dev.tagyard.engine.file;

import dev.tagyard.domain.entity.EntityRef;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How the start of a file is read.
 *
 * @param separator what stands between cells; null for a workbook
 * @param headerLine from 1
 * @param headings a blank one is named by its position, as {@code Column 1}
 * @param columns the headings from which each column is read
 * @param split the option that the file's lists need, if it would be refused without one
 * @param sheets the names of a workbook's sheets
 * @param rows the first {@value #MAX_ROWS}
 */
public record ImportPreview(
    @Nullable String separator,
    long headerLine,
    List<String> headings,
    Map<Column, List<String>> columns,
    @Nullable String split,
    List<String> sheets,
    List<Row> rows) {
  public static final int MAX_ROWS = 10;

  public ImportPreview {
    headings = List.copyOf(headings);
    columns = Map.copyOf(columns);
    sheets = List.copyOf(sheets);
    rows = List.copyOf(rows);
  }

  /**
   * A row, and what was read from it.
   *
   * @param cells a long one is cut
   * @param entity null if the row has no tag, or cannot be read
   */
  public record Row(long line, List<String> cells, @Nullable EntityRef entity, List<String> tags) {}
}
