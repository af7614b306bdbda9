package dev.tagyard.engine.internal.files.csv;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.Text;
import dev.tagyard.engine.file.Column;
import dev.tagyard.engine.file.CsvImport;
import dev.tagyard.engine.internal.files.Lines;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a row's tags as the option {@code split} says, and notices lists where it is missing. */
final class TagCells {
  private static final List<String> USUAL_SEPARATORS = List.of(",", ";", "|");
  private static final int FEWEST_LISTS = 3;

  /**
   * Tag cells that hold lists.
   *
   * @param split the option that reads them
   */
  record Lists(String split, List<Cell> cells, int filled) {
    Refusal refusal() {
      return Code.INVALID_REQUEST.refusal(
          "%d of the first %d tag cells hold lists, such as %s on line %d; give the option split=%s"
              + " to read them, or split=none to take each cell as one tag",
          cells.size(), filled, Text.quote(cells.get(0).text()), cells.get(0).line(), split);
    }
  }

  private record Cell(long line, String text, boolean bracketed) {}

  private final Cells cells;
  private final List<Integer> positions;
  private final Warnings warnings;
  private final @Nullable String split;
  private final @Nullable SeparatedList separated;

  TagCells(Header header, Cells cells, Optional<String> split, Warnings warnings) {
    this.cells = cells;
    this.positions = header.positions(Column.TAG);
    this.warnings = warnings;
    this.split = split.orElse(null);
    this.separated =
        split.filter(it -> !it.equals(CsvImport.SPLIT_LIST)).map(SeparatedList::new).orElse(null);
  }

  /** The tags in all of the row's tag cells, as they are typed. */
  List<String> read(Row row) {
    List<String> tags = new ArrayList<>(1);
    for (int position : positions) {
      for (String item : items(row, cells.tags(row, position))) {
        String tag = Text.trim(item);
        if (!tag.isEmpty()) {
          tags.add(Text.requireLine("tag", tag));
        }
      }
    }
    return tags;
  }

  /** The lists in a file's first rows, if there are too many to import without {@code split}. */
  Optional<Lists> unsplitLists(List<Row> sample) {
    if (split != null || cells.areLiteral()) {
      return Optional.empty();
    }
    List<Cell> filled = sample.stream().flatMap(this::filledCells).toList();
    return Stream.concat(Stream.of(CsvImport.SPLIT_LIST), USUAL_SEPARATORS.stream())
        .map(option -> new Lists(option, readBy(option, filled), filled.size()))
        .max(Comparator.comparingInt(lists -> lists.cells().size()))
        .filter(lists -> lists.cells().size() >= FEWEST_LISTS)
        .filter(lists -> 3 * lists.cells().size() > filled.size());
  }

  private List<String> items(Row row, String cell) {
    if (CsvImport.SPLIT_NONE.equals(split)) {
      return List.of(cell);
    }
    if (split == null) {
      if (!cells.areLiteral() && !warnings.has(Warnings.Kind.LIST) && looksLikeList(cell)) {
        warnings.add(Warnings.Kind.LIST, row, Column.TAG, cell);
      }
      return List.of(cell);
    }
    List<String> items = BracketedList.parse(cell).orElseGet(() -> cut(row, cell));
    if (!cells.areLiteral()) {
      return items;
    }
    if (items.size() > 1) {
      warnings.add(Warnings.Kind.SPLIT_IGNORED, row, Column.TAG, cell);
    }
    return List.of(cell);
  }

  private List<String> cut(Row row, String cell) {
    List<String> items = separated == null ? List.of(cell) : separated.cut(cell);
    boolean inOnePairOfBrackets = cell.startsWith("[") && cell.indexOf(']') == cell.length() - 1;
    if (inOnePairOfBrackets && !cells.areLiteral() && (items.size() > 1 || cell.contains(","))) {
      warnings.add(Warnings.Kind.UNQUOTED_LIST, row, Column.TAG, cell);
    }
    return items;
  }

  private Stream<Cell> filledCells(Row row) {
    return positions.stream()
        .filter(position -> !row.malformed())
        .map(position -> Text.trim(row.cell(position)))
        .filter(text -> !Cells.isEmpty(text))
        .map(text -> new Cell(row.line(), Lines.displayed(text), isBracketed(text)));
  }

  private static List<Cell> readBy(String option, List<Cell> filled) {
    boolean cuts = !option.equals(CsvImport.SPLIT_LIST);
    return filled.stream()
        .filter(cell -> cell.bracketed() || (cuts && cell.text().contains(option)))
        .toList();
  }

  private static boolean looksLikeList(String cell) {
    for (String separator : USUAL_SEPARATORS) {
      if (cell.contains(separator)) {
        return true;
      }
    }
    return isBracketed(cell);
  }

  private static boolean isBracketed(String cell) {
    return BracketedList.parse(cell).isPresent();
  }
}
