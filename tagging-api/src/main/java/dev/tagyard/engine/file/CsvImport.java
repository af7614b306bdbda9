package dev.tagyard.engine.file;

import dev.tagyard.domain.Code;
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
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How to import a CSV file of taggings. Start from {@link #DEFAULTS}; each method returns a copy.
 */
public final class CsvImport {
  public static final CsvImport DEFAULTS = new CsvImport();

  private final Map<Column, String> headings = new EnumMap<>(Column.class);
  private @Nullable EntityType type;
  private @Nullable Tagger tagger;
  private @Nullable String split;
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

  /** Reads a column from under another heading. */
  public CsvImport column(Column column, String heading) {
    if (headings.containsKey(column)) {
      throw Code.INVALID_REQUEST.refusal("column gives %s two headings; keep one", column);
    }
    return with(copy -> copy.headings.put(column, Text.trim(heading)));
  }

  /** Reads several tags from a cell, with this text between them. */
  public CsvImport split(String separator) {
    if (separator.isEmpty()) {
      throw Code.INVALID_REQUEST.refusal("split is empty; give what stands between tags, like |");
    }
    return with(copy -> copy.split = separator);
  }

  /** The zone of the times that have no offset, in place of UTC. */
  public CsvImport zone(ZoneId timeZone) {
    return with(copy -> copy.zone = timeZone);
  }

  /** The encoding of a file with no byte-order mark, in place of UTF-8. */
  public CsvImport encoding(Charset charset) {
    return with(copy -> copy.encoding = charset);
  }

  /** Reads dates by a pattern of {@link DateTimeFormatter}, or as {@code epoch-seconds}. */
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

  public Map<Column, String> headings() {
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

  private CsvImport with(Consumer<CsvImport> change) {
    var copy = new CsvImport();
    copy.headings.putAll(headings);
    copy.type = type;
    copy.tagger = tagger;
    copy.split = split;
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
