package dev.tagyard.engine.internal.files.csv;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Text;
import dev.tagyard.engine.file.Column;
import dev.tagyard.engine.file.CsvImport;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Looks past title rows for the first row that names the needed columns. If none does, it picks the
 * likeliest, so that a refusal or a preview can show the file's real headings.
 */
final class HeaderSearch {
  private static final int MAX_TITLE_LINES = 100;
  private static final int MAX_TITLE_CHARS = RowReader.MAX_CHARS / 4;

  private record Shape(@Nullable Character separator, int width) {}

  private record Candidate(Row row, Header header) {
    Shape shape() {
      return new Shape(header.separator(), row.cells().size());
    }

    /** A title fills few of the table's columns. */
    boolean isTitleAbove(Shape table) {
      return 2 * row.cells().stream().filter(cell -> !Text.trim(cell).isEmpty()).count()
          <= table.width();
    }
  }

  private final Map<Column, List<String>> renamed;
  private final Set<Column> needed = EnumSet.of(Column.ENTITY_ID, Column.TAG);
  private final Optional<Long> givenLine;
  private final List<Candidate> passed = new ArrayList<>();
  private int titles;
  private long titleChars;
  private long passedChars;

  HeaderSearch(CsvImport options, boolean rowsNameTenants) {
    this.renamed = options.headings();
    this.givenLine = options.headerLineNumber();
    renamed.forEach(
        (column, headings) -> {
          if (!headings.isEmpty()) {
            needed.add(column);
          }
        });
    if (options.defaultType().isEmpty()) {
      needed.add(Column.ENTITY_TYPE);
    }
    if (rowsNameTenants) {
      needed.add(Column.TENANT);
    }
  }

  boolean skips(long line) {
    return line < givenLine.orElse(0L);
  }

  /**
   * The row as the header, if that is what it is.
   *
   * @param separator null in a workbook
   */
  Optional<Header> offer(Row row, @Nullable Character separator) {
    var header = new Header(row, separator, needed, renamed);
    if (mayBeHeader(row) && header.missing().isEmpty()) {
      return Optional.of(header);
    }
    if (passedChars < RowReader.MAX_CHARS) {
      passedChars += row.chars();
      passed.add(new Candidate(row, header));
    }
    return Optional.empty();
  }

  /** Counts a line that was not the header. */
  boolean givesUpAfter(int chars) {
    titleChars += chars;
    return ++titles > MAX_TITLE_LINES || titleChars > MAX_TITLE_CHARS;
  }

  Header likeliest() {
    Shape table = commonestShape();
    return passed.stream()
        .filter(each -> mayBeHeader(each.row()))
        .min(
            comparingInt((Candidate each) -> each.header().missing().size())
                .thenComparing(each -> !Objects.equals(each.shape().separator(), table.separator()))
                .thenComparing(each -> each.isTitleAbove(table)))
        .map(Candidate::header)
        .orElseThrow(
            () ->
                givenLine.isPresent()
                    ? Code.INVALID_REQUEST.refusal(
                        "the file has no row on line %d; correct the option header-line",
                        givenLine.get())
                    : Code.INVALID_REQUEST.refusal(
                        "the file is empty; its first row should name the columns %s",
                        needed.stream().map(Column::toString).collect(joining(", "))));
  }

  /** Those that the search has read. */
  Rows rowsBelow(Header header) {
    List<Row> rows = new ArrayList<>();
    long line = header.row().lastLine();
    for (Candidate each : passed) {
      if (each.row().line() > line
          && Objects.equals(each.header().separator(), header.separator())) {
        rows.add(each.row());
        line = each.row().lastLine();
      }
    }
    Iterator<Row> rest = rows.iterator();
    return () -> rest.hasNext() ? Optional.of(rest.next()) : Optional.empty();
  }

  private boolean mayBeHeader(Row row) {
    return row.line() == givenLine.orElse(row.line());
  }

  /** The right separator gives most rows the same number of cells. */
  private Shape commonestShape() {
    return passed.stream()
        .map(Candidate::shape)
        .filter(shape -> shape.width() > 1)
        .collect(groupingBy(shape -> shape, LinkedHashMap::new, counting()))
        .entrySet()
        .stream()
        .max(comparing(Map.Entry::getValue))
        .map(Map.Entry::getKey)
        .orElse(new Shape(null, 1));
  }
}
