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

  /** A row that judges a figure by itself. */
  public void judge(String row, double figure, Goal goal) {
    put(row, "measured", figure);
    put(row, "compared with", "");
    put(row, "ratio", "");
    verdict(row, figure, goal);
  }

  /** A row that judges {@code figure / other}. */
  public void judgeRatio(String row, double figure, double other, Goal goal) {
    compare(row, figure, other, figure / other, goal);
  }

  /** A row that judges how many times faster {@code time} is. */
  public void judgeSpeedUp(String row, double time, double otherTime, double times) {
    Goal goal = Goal.atLeast(times);
    compare(
        row,
        time,
        otherTime,
        otherTime / time,
        new Goal(goal.text() + " times faster", goal.isMet()));
  }

  private void compare(String row, double figure, double other, double ratio, Goal goal) {
    put(row, "measured", figure);
    put(row, "compared with", other);
    put(row, "ratio", ratio);
    verdict(row, ratio, goal);
  }

  private void verdict(String row, double figure, Goal goal) {
    put(row, "goal", goal.text());
    put(row, "met", goal.isMet().test(figure) ? "yes" : "**no**");
  }

  boolean isEmpty() {
    return rows.isEmpty();
  }

  String markdown() {
    var text =
        new StringBuilder(line(CORNER, column -> column)).append(line("---", column -> "---"));
    rows.forEach((row, cells) -> text.append(line(row, column -> cells.getOrDefault(column, ""))));
    return text.toString();
  }

  private String line(String first, UnaryOperator<String> cell) {
    return Stream.concat(Stream.of(first), columns.stream().map(cell))
        .collect(Collectors.joining(" | ", "| ", " |\n"));
  }
}
