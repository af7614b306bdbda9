package dev.tagyard.app.cli;

import dev.tagyard.api.rest.ImportOptions;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say how to read a CSV file. */
final class CsvFlags {
  @Option(names = "--type", paramLabel = "TYPE", description = "The entity type of rows with none.")
  private @Nullable String type;

  @Option(
      names = "--column",
      paramLabel = "COLUMN=HEADING",
      description =
          "Read a column from under another heading, as entity_id=movieId, or leave it out, as metadata=. Repeatable.")
  private List<String> columns = new ArrayList<>();

  @Option(
      names = "--split",
      paramLabel = "TEXT",
      description =
          "What parts the tags in a cell; list for bracketed lists alone; none to take cells whole.")
  private @Nullable String split;

  @Option(
      names = "--separator",
      paramLabel = "CHARACTER",
      description = "What parts the cells, or tab: a comma, semicolon or tab by default.")
  private @Nullable String separator;

  @Option(
      names = "--header-line",
      paramLabel = "LINE",
      description = "By default, the first that names the needed columns.")
  private @Nullable String headerLine;

  @Option(
      names = "--sheet",
      paramLabel = "NAME",
      description = "Of a workbook: the first by default.")
  private @Nullable String sheet;

  @Option(names = "--tagger", paramLabel = "ID", description = "The tagger of rows with none.")
  private @Nullable String tagger;

  @Option(
      names = "--zone",
      paramLabel = "ZONE",
      description = "The zone of times with no offset, such as Europe/Berlin: UTC by default.")
  private @Nullable String zone;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "Such as windows-1252: UTF-8 by default.")
  private @Nullable String encoding;

  @Option(
      names = "--date-format",
      paramLabel = "PATTERN",
      description = "Such as dd/MM/yyyy or epoch-micros, for dates that could be read in two ways.")
  private @Nullable String dateFormat;

  @Option(names = "--no-rules", description = "Set off no rule.")
  private boolean noRules;

  @Option(names = "--dry-run", description = "Report what would happen, and write nothing.")
  private boolean dryRun;

  ImportOptions options() {
    return new ImportOptions(
        type,
        columns,
        split,
        separator,
        headerLine,
        sheet,
        tagger,
        zone,
        encoding,
        dateFormat,
        noRules,
        dryRun);
  }
}
