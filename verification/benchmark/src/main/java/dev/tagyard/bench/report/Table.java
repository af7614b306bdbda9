package dev.tagyard.bench.report;

import dev.tagyard.bench.load.Timings;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A Markdown table whose rows and columns appear in the order that they are first filled. */
public final class Table {
  private static final String CORNER = "";

  private final Set<String> columns = new LinkedHashSet<>();
  private final Map<String, Map<String, String>> rows = new LinkedHashMap<>();

  /** Fixes a column's place before any cell is filled. */
  void addColumn(String column) {
    columns.add(column);
  }

  public void put(String row, String column, String cell) {
    columns.add(column);
    rows.computeIfAbsent(row, unused -> new HashMap<>()).put(column, cell);
  }

  public void put(String row, String column, double figure) {
    put(row, column, Figures.number(figure));
  }

  public void put(String row, String column, Timings timings) {
    put(row, column, Figures.percentiles(timings));
  }

  boolean isEmpty() {
    return rows.isEmpty();
  }

  String markdown() {
    var text =
        new StringBuilder(line(CORNER, Table::capitalised)).append(line("---", column -> "---"));
    rows.forEach(
        (row, cells) ->
            text.append(line(capitalised(row), column -> cells.getOrDefault(column, ""))));
    return text.toString();
  }

  private static String capitalised(String text) {
    return text.isEmpty() ? text : Character.toUpperCase(text.charAt(0)) + text.substring(1);
  }

  private String line(String first, UnaryOperator<String> cell) {
    return Stream.concat(Stream.of(first), columns.stream().map(cell))
        .collect(Collectors.joining(" | ", "| ", " |\n"));
  }
}
