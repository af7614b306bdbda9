package dev.tagyard.evaluation;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The report as one HTML page, which loads nothing and runs no script. */
final class HtmlPage {
  private static final int COLOURS = 6;
  private static final String HEAD =
      """
      <!doctype html>
      <html lang="en">
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <style>
      :root { color-scheme: light dark; --line: #8884; }
      body { font: 15px/1.5 system-ui, sans-serif; max-width: 68rem; margin: 2rem auto; padding: 0 1rem; }
      h2 { margin: 2.5rem 0 0; }
      p { max-width: 48rem; }
      .table { overflow-x: auto; }
      table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; }
      th, td { padding: .3rem 1rem .3rem 0; text-align: left; border-bottom: 1px solid var(--line); }
      tbody th { font-weight: normal; }
      .charts { display: grid; gap: 1rem; margin-top: 1.5rem;
        grid-template-columns: repeat(auto-fit, minmax(min(19rem, 100%), 1fr)); }
      figure { margin: 0; padding: .75rem; border: 1px solid var(--line); border-radius: 6px; font-size: 13px;
        display: grid; grid-template-columns: auto 1fr auto; gap: .25rem .6rem; align-items: center; }
      figcaption { grid-column: 1 / -1; font-weight: 600; }
      figure i { height: .8rem; min-width: 1px; border-radius: 2px; print-color-adjust: exact; }
      figure data { text-align: right; font-variant-numeric: tabular-nums; }
      .s0 { background: #0072b2; } .s1 { background: #e69f00; } .s2 { background: #009e73; }
      .s3 { background: #cc79a7; } .s4 { background: #56b4e9; } .s5 { background: #d55e00; }
      </style>
      """;

  private HtmlPage() {}

  static String of(List<Section> sections) {
    return HEAD
        + element("title", Report.TITLE)
        + element("h1", Report.TITLE)
        + each(sections, HtmlPage::section)
        + "</html>\n";
  }

  private static String section(Section section) {
    List<List<String>> table = section.table();
    return element("h2", section.title())
        + element("p", section.text())
        + "<div class=\"table\"><table><thead><tr>%s</tr></thead>\n<tbody>%s</tbody></table></div>\n"
            .formatted(
                each(table.get(0), cell -> element("th", cell)),
                each(table.subList(1, table.size()), HtmlPage::line))
        + "<div class=\"charts\">%s</div>\n".formatted(each(section.charts(), HtmlPage::chart));
  }

  private static String line(List<String> cells) {
    return "<tr>%s%s</tr>\n"
        .formatted(
            element("th", cells.get(0)),
            each(cells.subList(1, cells.size()), cell -> element("td", cell)));
  }

  private static String chart(Section.Chart chart) {
    double longest = chart.bars().stream().mapToDouble(Section.Bar::value).max().orElseThrow();
    return "<figure>%s%s</figure>\n"
        .formatted(
            element("figcaption", chart.title()), each(chart.bars(), bar -> bar(bar, longest)));
  }

  private static String bar(Section.Bar bar, double longest) {
    return element("span", bar.label())
        + "<i class=\"s%s\" style=\"width: %s%%\"></i><data value=\"%s\">%s</data>"
            .formatted(
                bar.series() % COLOURS,
                Math.round(100 * bar.value() / longest),
                bar.value(),
                escape(bar.text()));
  }

  private static <T> String each(List<T> items, Function<T, String> html) {
    return items.stream().map(html).collect(Collectors.joining());
  }

  private static String element(String name, String text) {
    return "<" + name + ">" + escape(text) + "</" + name + ">";
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;");
  }
}
