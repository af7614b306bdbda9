package dev.tagyard.api.rest;

import dev.tagyard.domain.Code;
import dev.tagyard.engine.file.CsvExport;
import dev.tagyard.engine.file.Format;
import java.util.List;

/** The options of a CSV export as they are typed, in a query or on the command line. */
public final class ExportOptions {
  public static final List<String> PARAMETERS =
      List.of("q", "all", "any", "none", "exact", "type", "tagger", "entity", "everyTagger", "bom");

  private ExportOptions() {}

  /** Refuses any option for a backup, so that it is never mistaken for a part of the tenant. */
  public static CsvExport read(Format format, Parameters given) {
    if (format != Format.CSV && PARAMETERS.stream().anyMatch(it -> !given.texts(it).isEmpty())) {
      throw Code.INVALID_REQUEST.refusal(
          "a backup holds the whole tenant; give the format csv, or leave out the options for CSV");
    }
    CsvExport options =
        CsvExport.DEFAULTS.matching(QuestionParameters.readEntities(given).search());
    return given.flag("bom") ? options.withBom() : options;
  }

  public static ParameterList write(CsvExport options) {
    return QuestionParameters.write(options.search())
        .add("bom", options.hasBom())
        .keep(PARAMETERS)
        .add("format", Format.CSV);
  }
}
