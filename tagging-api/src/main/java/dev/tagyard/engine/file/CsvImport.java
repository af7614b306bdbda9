package dev.tagyard.engine.file;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.entity.EntityType;
import dev.tagyard.domain.tagging.Tagger;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How to import a CSV file or a workbook of taggings. Start from {@link #DEFAULTS}; each method
 * returns a copy.
 */
public final class CsvImport {
  public static final CsvImport DEFAULTS = new CsvImport();

  /** For {@link #split}: reads only bracketed lists. */
  public static final String SPLIT_LIST = "list";

  /** For {@link #split}: takes every cell as one tag. */
  public static final String SPLIT_NONE = "none";

  private final Map<Column, List<String>> headings = new EnumMap<>(Column.class);
  private @Nullable EntityType type;
  private @Nullable Tagger tagger;
  private @Nullable String split;
  private @Nullable Character separator;
  private @Nullable Long headerLine;
  private @Nullable String sheet;
  private @Nullable String dateFormat;
  private @Nullable Writer rejects;
  private ZoneId zone = ZoneOffset.UTC;
  private Charset encoding = StandardCharsets.UTF_8;
  private boolean rules = true;
  private boolean dryRun;

  private CsvImport() {}

  /** The entity type of the rows that give none. */
  public CsvImport type(String entityType) {
    return with(copy -> copy.type = EntityType.of(entityType));
  }

  /** The tagger of the rows that give none, in place of the caller. */
  public CsvImport tagger(String id) {
    return with(copy -> copy.tagger = Tagger.of(id).requireCaller());
  }

  /** Reads a column from under another heading. The tags may be under several. */
  public CsvImport column(Column column, String heading) {
    String name = Text.trim(heading);
    if (name.isEmpty()) {
      return without(column);
    }
    List<String> earlier = headings.getOrDefault(column, List.of());
    if (headings.containsKey(column) && (column != Column.TAG || earlier.isEmpty())) {
      throw twoHeadings(column);
    }
    return with(
        copy ->
            copy.headings.put(column, Stream.concat(earlier.stream(), Stream.of(name)).toList()));
  }

  /** Leaves a column out, though the file may have its heading. */
  public CsvImport without(Column column) {
    if (column == Column.ENTITY_ID || column == Column.TAG) {
      throw Code.INVALID_REQUEST.refusal(
          "column cannot leave %s out; write it like %s=HEADING", column, column);
    }
    if (headings.containsKey(column)) {
      throw twoHeadings(column);
    }
    return with(copy -> copy.headings.put(column, List.of()));
  }

  /**
   * Reads several tags from a cell: a bracketed list, or else with this text between them. It may
   * also be {@link #SPLIT_LIST} or {@link #SPLIT_NONE}.
   */
  public CsvImport split(String between) {
    if (between.isEmpty()) {
      throw Code.INVALID_REQUEST.refusal("split is empty; give what stands between tags, like |");
    }
    return with(copy -> copy.split = between);
  }

  /** What stands between cells, in place of whichever of comma, semicolon and tab fits. */
  public CsvImport separator(char between) {
    if ("\"\r\n".indexOf(between) >= 0) {
      throw Code.INVALID_REQUEST.refusal(
          "separator cannot be a quote or a line break; give one like ;");
    }
    return with(copy -> copy.separator = between);
  }

  /** The header's line, from 1, in place of the first that names the needed columns. */
  public CsvImport headerLine(long line) {
    if (line < 1) {
      throw Code.INVALID_REQUEST.refusal("header-line cannot be %d; lines count from 1", line);
    }
    return with(copy -> copy.headerLine = line);
  }

  /** The sheet of a workbook to read, in place of the first. */
  public CsvImport sheet(String name) {
    return with(copy -> copy.sheet = name);
  }

  /** The zone of the times that have no offset, in place of UTC. */
  public CsvImport zone(ZoneId timeZone) {
    return with(copy -> copy.zone = timeZone);
  }

  /** The encoding of a file with no byte-order mark, in place of UTF-8. */
  public CsvImport encoding(Charset charset) {
    return with(copy -> copy.encoding = charset);
  }

  /**
   * Reads dates by a pattern of {@link DateTimeFormatter}, or as {@code epoch-seconds}, {@code
   * epoch-millis} or {@code epoch-micros}.
   */
  public CsvImport dateFormat(String pattern) {
    return with(copy -> copy.dateFormat = pattern);
  }

  /** Fires no rules. */
  public CsvImport noRules() {
    return with(copy -> copy.rules = false);
  }

  /** Reports what an import would do, and writes nothing. */
  public CsvImport dryRun() {
    return with(copy -> copy.dryRun = true);
  }

  /** Writes every rejected row, with its problem, as a file that can be corrected and imported. */
  public CsvImport rejectsTo(Writer writer) {
    return with(copy -> copy.rejects = writer);
  }

  /** None for a column that is left out. */
  public Map<Column, List<String>> headings() {
    return Collections.unmodifiableMap(headings);
  }

  public Optional<EntityType> defaultType() {
    return Optional.ofNullable(type);
  }

  public Optional<Tagger> defaultTagger() {
    return Optional.ofNullable(tagger);
  }

  public Optional<String> tagSeparator() {
    return Optional.ofNullable(split);
  }

  public Optional<Character> cellSeparator() {
    return Optional.ofNullable(separator);
  }

  public Optional<Long> headerLineNumber() {
    return Optional.ofNullable(headerLine);
  }

  public Optional<String> sheetName() {
    return Optional.ofNullable(sheet);
  }

  public Optional<String> datePattern() {
    return Optional.ofNullable(dateFormat);
  }

  public Optional<Writer> rejects() {
    return Optional.ofNullable(rejects);
  }

  public ZoneId timeZone() {
    return zone;
  }

  public Charset charset() {
    return encoding;
  }

  public boolean firesRules() {
    return rules;
  }

  public boolean isDryRun() {
    return dryRun;
  }

  private static Refusal twoHeadings(Column column) {
    return Code.INVALID_REQUEST.refusal("column gives %s two headings; keep one", column);
  }

  private CsvImport with(Consumer<CsvImport> change) {
    var copy = new CsvImport();
    copy.headings.putAll(headings);
    copy.type = type;
    copy.tagger = tagger;
    copy.split = split;
    copy.separator = separator;
    copy.headerLine = headerLine;
    copy.sheet = sheet;
    copy.dateFormat = dateFormat;
    copy.rejects = rejects;
    copy.zone = zone;
    copy.encoding = encoding;
    copy.rules = rules;
    copy.dryRun = dryRun;
    change.accept(copy);
    return copy;
  }
}
