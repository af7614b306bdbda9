package dev.tagyard.app.cli;

import dev.tagyard.api.rest.ExportOptions;
import dev.tagyard.api.rest.QueryParameters;
import dev.tagyard.engine.file.CsvExport;
import dev.tagyard.engine.file.Format;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say what a CSV export holds. Those with a list are repeatable. */
final class ExportFlags {
  @Option(names = "--q", paramLabel = "QUERY", description = "Only entities that meet this query.")
  private @Nullable String query;

  @Option(names = "--all", paramLabel = "TAG", description = "Only entities with each of these.")
  private List<String> all = new ArrayList<>();

  @Option(names = "--any", paramLabel = "TAG", description = "Only entities with one of these.")
  private List<String> any = new ArrayList<>();

  @Option(names = "--none", paramLabel = "TAG", description = "Only entities with none of these.")
  private List<String> none = new ArrayList<>();

  @Option(names = "--exact", description = "Only entities with no tag beyond those of --all.")
  private boolean exact;

  @Option(names = "--type", paramLabel = "TYPE", description = "Only entities of these types.")
  private List<String> types = new ArrayList<>();

  @Option(names = "--entity", paramLabel = "TYPE:ID", description = "Only these entities.")
  private List<String> entities = new ArrayList<>();

  @Option(names = "--tagger", paramLabel = "ID", description = "Only these taggers' taggings.")
  private List<String> taggers = new ArrayList<>();

  @Option(names = "--every-tagger", description = "Only entities that each of those has tagged.")
  private boolean everyTagger;

  @Option(names = "--bom", description = "Start with a byte-order mark, for Excel.")
  private boolean bom;

  CsvExport options(Format format) {
    return ExportOptions.read(
        format,
        new QueryParameters(
            Map.of(
                "q", Stream.ofNullable(query).toList(),
                "all", all,
                "any", any,
                "none", none,
                "exact", flag(exact),
                "type", types,
                "entity", entities,
                "tagger", taggers,
                "everyTagger", flag(everyTagger),
                "bom", flag(bom))));
  }

  private static List<String> flag(boolean given) {
    return given ? List.of("true") : List.of();
  }
}
