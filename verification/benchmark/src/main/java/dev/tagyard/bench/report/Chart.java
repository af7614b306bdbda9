package dev.tagyard.bench.report;

import com.google.errorprone.annotations.FormatMethod;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The questions' median times as an SVG dot plot, on a logarithmic axis. */
public final class Chart {
  private static final int WIDTH = 860;
  private static final int LEFT = 220;
  private static final int RIGHT = WIDTH - 40;
  private static final int TOP = 70;
  private static final int ROW = 32;
  private static final int LANE = 4;

  /** Okabe and Ito's palette, which colour-blind readers can tell apart. */
  private static final List<String> COLOURS =
      List.of("#000000", "#0072b2", "#56b4e9", "#009e73", "#d55e00");

  private final Set<String> series = new LinkedHashSet<>();
  private final Map<String, Map<String, Double>> rows = new LinkedHashMap<>();

  public void put(String row, String seriesName, double millis) {
    series.add(seriesName);
    rows.computeIfAbsent(row, unused -> new LinkedHashMap<>()).put(seriesName, millis);
  }

  boolean isEmpty() {
    return rows.isEmpty();
  }

  String svg() {
    DoubleSummaryStatistics powers =
        rows.values().stream()
            .flatMap(row -> row.values().stream())
            .mapToDouble(Math::log10)
            .summaryStatistics();
    var axis = new Axis((int) Math.floor(powers.getMin()), (int) Math.floor(powers.getMax()) + 1);
    int bottom = TOP + ROW * rows.size();
    var svg = new StringBuilder();
    add(
        svg,
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' font-family='sans-serif' font-size='13' role='img'>",
        WIDTH,
        bottom + 30);
    add(svg, "<title>Median time of each question</title>");
    add(svg, "<rect width='100%%' height='100%%' fill='#fff'/>");
    add(
        svg,
        "<text x='16' y='24' font-weight='bold'>Median time, on a logarithmic scale: further left is faster</text>");
    drawLegend(svg);
    drawRows(svg, axis);
    for (int power = axis.low(); power <= axis.high(); power++) {
      double millis = Math.pow(10, power);
      add(svg, "<path d='M%d %dV%d' stroke='#0003'/>", axis.x(millis), TOP, bottom);
      add(
          svg,
          "<text x='%d' y='%d' text-anchor='middle'>%s ms</text>",
          axis.x(millis),
          bottom + 18,
          Figures.number(millis));
    }
    return svg.append("</svg>\n").toString();
  }

  private void drawLegend(StringBuilder svg) {
    int x = 22;
    for (String name : series) {
      add(
          svg,
          "<circle cx='%d' cy='48' r='5' fill='%s'/><text x='%d' y='52'>%s</text>",
          x,
          colour(name),
          x + 10,
          name);
      x += 36 + 7 * name.length();
    }
  }

  private void drawRows(StringBuilder svg, Axis axis) {
    int y = TOP + ROW / 2;
    for (Map.Entry<String, Map<String, Double>> row : rows.entrySet()) {
      add(svg, "<path d='M16 %dH%d' stroke='#0001'/>", y + ROW / 2, RIGHT);
      add(svg, "<text x='16' y='%d'>%s</text>", y + 4, row.getKey());
      for (Map.Entry<String, Double> dot : row.getValue().entrySet()) {
        int lane = LANE * (position(dot.getKey()) - series.size() / 2);
        add(
            svg,
            "<circle cx='%d' cy='%d' r='5' fill='%s'/>",
            axis.x(dot.getValue()),
            y + lane,
            colour(dot.getKey()));
      }
      y += ROW;
    }
  }

  private int position(String name) {
    return List.copyOf(series).indexOf(name);
  }

  private String colour(String name) {
    return COLOURS.get(position(name) % COLOURS.size());
  }

  @FormatMethod
  private static void add(StringBuilder svg, String element, Object... values) {
    svg.append(String.format(Locale.ROOT, element, values)).append('\n');
  }

  /** From one power of ten to another. */
  private record Axis(int low, int high) {
    int x(double millis) {
      return LEFT + (int) Math.round((RIGHT - LEFT) * (Math.log10(millis) - low) / (high - low));
    }
  }
}
