package dev.tagyard.bench.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;

/** A run's results so far, as {@code results.md} and {@code images/performance.svg}. */
public final class Report {
  private static final String GOALS = "Goals";
  private static final String CHART_FILE = "performance.svg";

  private final Path folder;
  private final Map<String, Table> tables = new LinkedHashMap<>();
  private final Chart chart = new Chart();

  /** The goals come first, with a column for the earlier release if the run has one. */
  public Report(Path folder, boolean hasReleased) {
    this.folder = folder;
    Table goals = table(GOALS);
    goals.addColumn(Goals.RESULT);
    if (hasReleased) {
      goals.addColumn(Goals.RELEASED);
    }
  }

  /** The main goals, as this checkout or the earlier release fills them. */
  public Goals goals(boolean released) {
    return new Goals(table(GOALS), released);
  }

  /** A further table of goals. */
  public Goals goals(String heading) {
    return new Goals(table(heading), false);
  }

  /** The table with this heading, which starts empty. */
  public Table table(String heading) {
    return tables.computeIfAbsent(heading, unused -> new Table());
  }

  public Chart chart() {
    return chart;
  }

  /** Returns the Markdown file. */
  public Path write() throws IOException {
    Files.createDirectories(folder);
    var text = new StringJoiner("\n");
    if (!chart.isEmpty()) {
      Path images = Files.createDirectories(folder.resolve("images"));
      Files.writeString(images.resolve(CHART_FILE), chart.svg());
      text.add("![Median time of each question](images/" + CHART_FILE + ")\n");
    }
    tables.forEach(
        (heading, table) -> {
          if (!table.isEmpty()) {
            text.add("### " + heading + "\n\n" + table.markdown());
          }
        });
    return Files.writeString(folder.resolve("results.md"), text.toString());
  }
}
