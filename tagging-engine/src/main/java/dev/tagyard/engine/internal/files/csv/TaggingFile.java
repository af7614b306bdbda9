package dev.tagyard.engine.internal.files.csv;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Field;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.catalog.TagSpelling;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.entity.EntityType;
import dev.tagyard.domain.schedule.OnEnd;
import dev.tagyard.domain.schedule.ScheduleRequest;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.ImportRow;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.engine.file.Column;
import dev.tagyard.engine.file.CsvImport;
import dev.tagyard.engine.internal.files.Lines;
import dev.tagyard.engine.internal.write.EntityWrites;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A CSV file of taggings, read a row at a time. */
final class TaggingFile {
  private final CsvImport options;
  private final @Nullable TenantId tenant;
  private final TimeReader times;
  private final Optional<Pattern> split;
  private final Charset charset;
  private final Header header;
  private final RowReader rows;

  /**
   * Reads up to the header.
   *
   * @param tenant null if each row names its own
   */
  TaggingFile(InputStream bytes, CsvImport options, @Nullable TenantId tenant) throws IOException {
    this.options = options;
    this.tenant = tenant;
    this.times = new TimeReader(options.timeZone(), options.datePattern());
    this.split = options.tagSeparator().map(text -> Pattern.compile(text, Pattern.LITERAL));
    Lines lines = Lines.of(bytes, options.charset(), RowReader.MAX_CHARS);
    this.charset = lines.charset();
    this.header = Header.find(lines, neededColumns(options, tenant), options.headings());
    this.rows = new RowReader(lines, header.separator());
    rows.next();
  }

  private static Set<Column> neededColumns(CsvImport options, @Nullable TenantId tenant) {
    Set<Column> needed = EnumSet.of(Column.ENTITY_ID, Column.TAG);
    needed.addAll(options.headings().keySet());
    if (options.defaultType().isEmpty()) {
      needed.add(Column.ENTITY_TYPE);
    }
    if (tenant == null) {
      needed.add(Column.TENANT);
    }
    return needed;
  }

  Header header() {
    return header;
  }

  /** The next row that is not blank. */
  Optional<Row> next() throws IOException {
    Optional<Row> row = rows.next();
    while (row.isPresent() && row.get().isBlank()) {
      row = rows.next();
    }
    return row;
  }

  /** What a row asks for, or a refusal that says why it cannot be read. */
  Request read(Row row) {
    requireShape(row);
    var entity = new EntityRef(type(row), cell(row, Column.ENTITY_ID));
    Optional<OffsetDateTime> start = offsetTime(row, Column.STARTS_AT);
    var schedule =
        new ScheduleRequest(
            Field.unlessNull(start.map(OffsetDateTime::toInstant).orElse(null)),
            Field.absent(),
            Field.unlessNull(time(row, Column.ENDS_AT)),
            Field.absent(),
            Field.unlessNull(word(row, Column.ON_END).map(TaggingFile::onEnd).orElse(null)),
            start.map(OffsetDateTime::getOffset).orElse(ZoneOffset.UTC));
    Apply scheduled = Apply.imported(tags(row), tagger(row)).schedule(schedule);
    Apply apply =
        word(row, Column.METADATA).map(JsonText::of).map(scheduled::metadata).orElse(scheduled);
    return new Request(
        tenant(row),
        new ImportRow(entity, EntityWrites.canonical(apply), time(row, Column.APPLIED_AT)));
  }

  private void requireShape(Row row) {
    if (row.malformed()) {
      throw Code.INVALID_REQUEST.refusal(
          "text follows a closing quote; put the whole cell in quotes, and write a quote inside it"
              + " as two");
    }
    int width = header.headings().size();
    for (int i = width; i < row.cells().size(); i++) {
      if (!Text.trim(row.cells().get(i)).isEmpty()) {
        throw Code.INVALID_REQUEST.refusal(
            "%s stands beyond the header's %d columns; put a cell that holds the separator in"
                + " quotes",
            Text.quote(row.cells().get(i)), width);
      }
    }
    if (header.isRepeatedBy(row)) {
      throw Code.INVALID_REQUEST.refusal("the row repeats the header; remove it");
    }
  }

  private TenantId tenant(Row row) {
    Optional<String> named = word(row, Column.TENANT);
    if (tenant == null) {
      return TenantId.of(named.orElse(""));
    }
    if (named.isPresent() && !named.get().equals(tenant.value())) {
      throw Code.INVALID_REQUEST.refusal(
          "the row is for the tenant %s, not '%s'; import it there, or drop the tenant column",
          Text.quote(named.get()), tenant);
    }
    return tenant;
  }

  private EntityType type(Row row) {
    return word(row, Column.ENTITY_TYPE)
        .map(EntityType::of)
        .or(options::defaultType)
        .orElseThrow(() -> empty(Column.ENTITY_TYPE));
  }

  private List<TagSpelling> tags(Row row) {
    String cell = cell(row, Column.TAG);
    List<String> typed =
        split
            .map(separator -> separator.splitAsStream(cell))
            .orElseGet(() -> Stream.of(cell))
            .filter(tag -> !Text.trim(tag).isEmpty())
            .map(tag -> Text.requireLine("tag", Text.trim(tag)))
            .toList();
    if (typed.isEmpty()) {
      throw empty(Column.TAG);
    }
    return TagSpelling.allOf(typed);
  }

  private @Nullable Tagger tagger(Row row) {
    String id = cell(row, Column.TAGGER);
    return id.isEmpty() ? options.defaultTagger().orElse(null) : Tagger.of(id);
  }

  private @Nullable Instant time(Row row, Column column) {
    return offsetTime(row, column).map(OffsetDateTime::toInstant).orElse(null);
  }

  private Optional<OffsetDateTime> offsetTime(Row row, Column column) {
    return word(row, column).map(text -> times.read(column, text));
  }

  private static OnEnd onEnd(String word) {
    return Words.parse(OnEnd.class, Column.ON_END.toString(), word.toLowerCase(Locale.ROOT));
  }

  /** A cell's trimmed text, or empty if it is blank. */
  private Optional<String> word(Row row, Column column) {
    return Optional.of(Text.trim(cell(row, column))).filter(text -> !text.isEmpty());
  }

  private String cell(Row row, Column column) {
    String cell = header.cell(row, column);
    if (Lines.isDamaged(cell)) {
      throw Code.INVALID_REQUEST.refusal(
          "%s holds bytes that are not %s; give the file's encoding, such as windows-1252",
          column, charset);
    }
    return FormulaEscaping.unguard(cell);
  }

  private static Refusal empty(Column column) {
    return Code.INVALID_REQUEST.refusal("%s is empty; fill it in, or remove the row", column);
  }

  /** A row as the engine takes it. */
  record Request(TenantId tenant, ImportRow row) {}
}
