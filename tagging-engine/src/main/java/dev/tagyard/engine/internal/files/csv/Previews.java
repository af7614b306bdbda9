package dev.tagyard.engine.internal.files.csv;

import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.catalog.TagSpelling;
import dev.tagyard.domain.tagging.ImportRow;
import dev.tagyard.engine.file.Column;
import dev.tagyard.engine.file.ImportPreview;
import dev.tagyard.engine.internal.files.Lines;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Shows how the start of a file is read. */
final class Previews {
  private static final int CELL_CODE_POINTS = 200;

  private Previews() {}

  /** The file must not have been read from. */
  static ImportPreview of(TaggingFile file) {
    Header header = file.header();
    List<String> headings = header.headings().stream().map(Lines::displayed).toList();
    Map<Column, List<String>> columns = new EnumMap<>(Column.class);
    for (Column column : Column.values()) {
      if (!header.positions(column).isEmpty()) {
        columns.put(column, header.positions(column).stream().map(headings::get).toList());
      }
    }
    return new ImportPreview(
        Objects.toString(header.separator(), null),
        header.row().line(),
        headings,
        columns,
        file.unsplitLists().map(TagCells.Lists::split).orElse(null),
        file.sheets(),
        file.sample().stream().limit(ImportPreview.MAX_ROWS).map(row -> shown(file, row)).toList());
  }

  private static ImportPreview.Row shown(TaggingFile file, Row row) {
    Optional<ImportRow> read = read(file, row);
    return new ImportPreview.Row(
        row.line(),
        row.cells().stream().limit(file.header().headings().size()).map(Previews::cut).toList(),
        read.map(ImportRow::entity).orElse(null),
        read.stream().flatMap(it -> it.apply().tags().stream()).map(TagSpelling::typed).toList());
  }

  private static Optional<ImportRow> read(TaggingFile file, Row row) {
    try {
      return file.header().missing().isEmpty()
          ? file.read(row).map(TaggingFile.Request::row)
          : Optional.empty();
    } catch (Refusal rejected) {
      return Optional.empty(); // The result's problems say why.
    }
  }

  private static String cut(String cell) {
    String text = Lines.displayed(cell);
    return text.codePointCount(0, text.length()) > CELL_CODE_POINTS
        ? text.substring(0, text.offsetByCodePoints(0, CELL_CODE_POINTS)) + "..."
        : text;
  }
}
