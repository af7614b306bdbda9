package dev.tagyard.evaluation;

import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** The report as Markdown. */
final class MarkdownPage {
  private MarkdownPage() {}

  static String of(List<Section> sections) {
    var page = new StringBuilder("# " + Report.TITLE + "\n");
    for (Section section : sections) {
      page.append("\n## %s\n\n%s\n\n".formatted(escape(section.title()), escape(section.text())));
      List<String> heading = section.table().get(0);
      page.append(line(heading)).append(line(Collections.nCopies(heading.size(), "---")));
      section.table().stream().skip(1).map(MarkdownPage::line).forEach(page::append);
    }
    return page.toString();
  }

  private static String line(List<String> cells) {
    return cells.stream()
        .map(MarkdownPage::escape)
        .collect(Collectors.joining(" | ", "| ", " |\n"));
  }

  private static String escape(String text) {
    return text.replaceAll("[\\\\|<*`\\[]", "\\\\$0");
  }
}
