package dev.tagyard.bench.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;

/** A run's results so far, as {@code results.md} and {@code performance.svg} in one folder. */
public final class Report {
  private static final String CHART_FILE = "performance.svg";

  private final Path folder;
  private final Map<String, Table> tables = new LinkedHashMap<>();
  private final Chart chart = new Chart();

  public Report(Path folder) {
    this.folder = folder;
  }

  /** The goals for questions and writes. */
  public Table goals() {
    return table("Goals, on PostgreSQL");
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
      Files.writeString(folder.resolve(CHART_FILE), chart.svg());
      text.add("![Median time of each question](" + CHART_FILE + ")\n");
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
