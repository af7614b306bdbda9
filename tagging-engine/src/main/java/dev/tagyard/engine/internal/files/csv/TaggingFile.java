package dev.tagyard.engine.internal.files.csv;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Field;
import dev.tagyard.domain.JsonText;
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
import dev.tagyard.engine.file.ImportResult.Warning;
import dev.tagyard.engine.internal.write.EntityWrites;
import java.io.IOException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A table of taggings, read a row at a time. */
final class TaggingFile {
  private final Table table;
  private final Header header;
  private final CsvImport options;
  private final @Nullable TenantId tenant;
  private final Warnings warnings = new Warnings();
  private final Cells cells;
  private final TagCells tags;
  private final TimeReader times;
  private final SampledRows rows;

  /**
   * Reads the first rows.
   *
   * @param tenant null if each row names its own
   */
  TaggingFile(Table table, CsvImport options, @Nullable TenantId tenant, Instant now)
      throws IOException {
    this.table = table;
    this.header = table.header();
    this.options = options;
    this.tenant = tenant;
    this.cells = new Cells(table, warnings);
    this.tags = new TagCells(header, cells, options.tagSeparator(), warnings);
    this.times =
        new TimeReader(options.timeZone(), options.datePattern(), cells.areLiteral() ? null : now);
    this.rows = new SampledRows(table.rows());
  }

  Header header() {
    return header;
  }

  List<String> sheets() {
    return table.sheets();
  }

  List<Row> sample() {
    return rows.sample();
  }

  Optional<TagCells.Lists> unsplitLists() {
    return tags.unsplitLists(rows.sample());
  }

  /** Those of the rows that have been read. */
  List<Warning> warnings() {
    return warnings.all();
  }

  void warnOfRule(Row row) {
    warnings.add(Warnings.Kind.RULE_TAGGING, row, Column.TAGGER, cells.id(row, Column.TAGGER));
  }

  /** Refuses a file that would be misread as a whole. */
  void requireImportable() {
    header.requireUsable(table.charset());
    Optional<TagCells.Lists> lists = unsplitLists();
    if (lists.isPresent()) {
      throw lists.get().refusal();
    }
  }

  /** The next row that is not blank. */
  Optional<Row> next() throws IOException {
    return rows.next();
  }

  /** What a row asks for, or empty if it has no tag. A refusal says why it cannot be read. */
  Optional<Request> read(Row row) {
    requireShape(row);
    List<String> typed = tags.read(row);
    if (typed.isEmpty()) {
      return Optional.empty();
    }
    var entity = new EntityRef(type(row), cells.id(row, Column.ENTITY_ID));
    Apply scheduled = Apply.imported(TagSpelling.allOf(typed), tagger(row)).schedule(schedule(row));
    Apply apply =
        cells
            .word(row, Column.METADATA)
            .map(JsonText::of)
            .map(scheduled::metadata)
            .orElse(scheduled);
    Instant appliedAt = time(row, Column.APPLIED_AT).map(OffsetDateTime::toInstant).orElse(null);
    return Optional.of(
        new Request(tenant(row), new ImportRow(entity, EntityWrites.canonical(apply), appliedAt)));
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
    if (isInOneCell(row)) {
      throw Code.INVALID_REQUEST.refusal(
          "the row is one cell; part its cells with the header's separator, and put no quotes"
              + " around the whole row");
    }
    for (int position : row.uncalculated()) {
      if (header.reads(position)) {
        throw Code.INVALID_REQUEST.refusal(
            "the formula under %s has no saved value; open the workbook in a spreadsheet, and save it",
            Text.quote(header.headings().get(position)));
      }
    }
    if (header.isRepeatedBy(row)) {
      throw Code.INVALID_REQUEST.refusal("the row repeats the header; remove it");
    }
  }

  /** Such a row would otherwise be skipped, as having no tag. */
  private boolean isInOneCell(Row row) {
    int gaps = header.headings().size() - 1;
    return row.cells().size() == 1
        && header.separator() != null
        && Table.SEPARATORS.stream()
            .anyMatch(separator -> row.cell(0).chars().filter(c -> c == separator).count() >= gaps);
  }

  private TenantId tenant(Row row) {
    Optional<String> named = cells.word(row, Column.TENANT);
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
    return cells
        .word(row, Column.ENTITY_TYPE)
        .map(EntityType::of)
        .or(options::defaultType)
        .orElseThrow(
            () ->
                Code.INVALID_REQUEST.refusal(
                    "entity_type is empty; fill it in, or remove the row"));
  }

  private @Nullable Tagger tagger(Row row) {
    String id = cells.id(row, Column.TAGGER);
    return id.isEmpty() ? options.defaultTagger().orElse(null) : Tagger.of(id);
  }

  private ScheduleRequest schedule(Row row) {
    Optional<OffsetDateTime> start = time(row, Column.STARTS_AT);
    return new ScheduleRequest(
        bound(Column.STARTS_AT, start),
        Field.absent(),
        bound(Column.ENDS_AT, time(row, Column.ENDS_AT)),
        Field.absent(),
        Field.unlessNull(cells.word(row, Column.ON_END).map(TaggingFile::onEnd).orElse(null)),
        start.map(OffsetDateTime::getOffset).orElse(ZoneOffset.UTC));
  }

  /** In an export, an empty start or end means that there is none, whatever the tag's default. */
  private Field<Instant> bound(Column column, Optional<OffsetDateTime> time) {
    Instant instant = time.map(OffsetDateTime::toInstant).orElse(null);
    return cells.areLiteral() && !header.positions(column).isEmpty()
        ? Field.of(instant)
        : Field.unlessNull(instant);
  }

  private Optional<OffsetDateTime> time(Row row, Column column) {
    return cells.word(row, column).map(text -> times.read(column, text));
  }

  private static OnEnd onEnd(String word) {
    return Words.parse(OnEnd.class, Column.ON_END.toString(), word.toLowerCase(Locale.ROOT));
  }

  /** A row as the engine takes it. */
  record Request(TenantId tenant, ImportRow row) {}
}
