package dev.tagyard.api.rest;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.Text;
import dev.tagyard.engine.file.Column;
import dev.tagyard.engine.file.CsvImport;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The options of a CSV import as they are typed, in a query or on the command line. */
public record ImportOptions(
    @Nullable String type,
    List<String> columns,
    @Nullable String split,
    @Nullable String separator,
    @Nullable String headerLine,
    @Nullable String sheet,
    @Nullable String tagger,
    @Nullable String zone,
    @Nullable String encoding,
    @Nullable String dateFormat,
    boolean noRules,
    boolean dryRun) {
  public static final List<String> PARAMETERS =
      List.of(
          "type",
          "column",
          "split",
          "separator",
          "header-line",
          "sheet",
          "tagger",
          "zone",
          "encoding",
          "date-format",
          "no-rules",
          "dry-run");

  private static final ImportOptions NONE = read(QueryParameters.NONE);

  public static ImportOptions read(Parameters query) {
    return new ImportOptions(
        query.text("type").orElse(null),
        query.texts("column"),
        query.text("split").orElse(null),
        query.text("separator").orElse(null),
        query.text("header-line").orElse(null),
        query.text("sheet").orElse(null),
        query.text("tagger").orElse(null),
        query.text("zone").orElse(null),
        query.text("encoding").orElse(null),
        query.text("date-format").orElse(null),
        query.flag("no-rules"),
        query.flag("dry-run"));
  }

  public static ParameterList write(CsvImport options) {
    return new ParameterList()
        .add("type", options.defaultType().orElse(null))
        .add(
            "column",
            options.headings().entrySet().stream()
                .flatMap(column -> mappings(column.getKey(), column.getValue()))
                .toList())
        .add("split", options.tagSeparator().orElse(null))
        .add("separator", options.cellSeparator().orElse(null))
        .add("header-line", options.headerLineNumber().orElse(null))
        .add("sheet", options.sheetName().orElse(null))
        .add("tagger", options.defaultTagger().orElse(null))
        .add("zone", options.timeZone())
        .add("encoding", options.charset().name())
        .add("date-format", options.datePattern().orElse(null))
        .add("no-rules", !options.firesRules())
        .add("dry-run", options.isDryRun());
  }

  public CsvImport forCsv() {
    CsvImport options = CsvImport.DEFAULTS;
    options = type == null ? options : options.type(type);
    options = split == null ? options : options.split(split);
    options = separator == null ? options : options.separator(separatorOf(separator));
    options = headerLine == null ? options : options.headerLine(lineOf(headerLine));
    options = sheet == null ? options : options.sheet(sheet);
    options = tagger == null ? options : options.tagger(tagger);
    options = zone == null ? options : options.zone(zoneOf(zone));
    options = encoding == null ? options : options.encoding(charsetOf(encoding));
    options = dateFormat == null ? options : options.dateFormat(dateFormat);
    options = noRules ? options.noRules() : options;
    options = dryRun ? options.dryRun() : options;
    for (String column : columns) {
      String[] sides = column.split("=", 2);
      if (sides.length < 2) {
        throw Code.INVALID_REQUEST.refusal(
            "column %s names no heading; write it like entity_id=movieId", Text.quote(column));
      }
      options = options.column(Column.parse(sides[0]), sides[1]);
    }
    return options;
  }

  /** Refuses any option, so that a restore is never mistaken for a dry run. */
  public void requireNoneForBackup() {
    if (!equals(NONE)) {
      throw notForBackup();
    }
  }

  public static Refusal notForBackup() {
    return Code.INVALID_REQUEST.refusal(
        "a backup is restored as it is, and has no dry run; leave out the options for CSV");
  }

  public static Charset charsetOf(String name) {
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw Code.INVALID_REQUEST
          .refusal("encoding %s is unknown; give one like windows-1252", Text.quote(name))
          .causedBy(e);
    }
  }

  private static Stream<String> mappings(Column column, List<String> headings) {
    return (headings.isEmpty() ? Stream.of("") : headings.stream()).map(it -> column + "=" + it);
  }

  private static char separatorOf(String text) {
    if (text.length() != 1 && !text.equals("tab")) {
      throw Code.INVALID_REQUEST.refusal(
          "separator cannot be %s; give one character, or the word tab", Text.quote(text));
    }
    return text.length() == 1 ? text.charAt(0) : '\t';
  }

  private static long lineOf(String text) {
    try {
      return Long.parseLong(text);
    } catch (NumberFormatException e) {
      throw Code.INVALID_REQUEST
          .refusal("header-line cannot be %s; give a line's number, from 1", Text.quote(text))
          .causedBy(e);
    }
  }

  private static ZoneId zoneOf(String name) {
    try {
      return ZoneId.of(name);
    } catch (DateTimeException e) {
      throw Code.INVALID_REQUEST
          .refusal("zone %s is unknown; give one like Europe/Berlin or -05:00", Text.quote(name))
          .causedBy(e);
    }
  }
}
