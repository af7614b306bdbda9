package dev.tagyard.sqlite;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.port.Changes;
import dev.tagyard.port.DueHint;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.RecordCodec;
import dev.tagyard.port.TextForm;
import dev.tagyard.port.Write;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * A table of format 1, and how its rows are stored in format 2. Its columns are {@code tenant} and
 * a record's {@link TextForm} fields in snake case.
 *
 * @param key the columns by which its rows are taken
 */
record Format1Table(String name, String key, Converter converter) {
  /** In the order in which they move: a floor needs its head, and events need their floor. */
  static final List<Format1Table> ALL =
      List.of(
          new Format1Table(
              "heads",
              "tenant",
              (session, tenant, rows) ->
                  TenantRow.putHead(session, tenant, TextForm.HEAD.read(rows.get(0)))),
          new Format1Table(
              "log_floors",
              "tenant",
              (session, tenant, rows) ->
                  TenantRow.find(session, tenant)
                      .raiseFloor(session, number(rows.get(0), "floor"))),
          new Format1Table("due_hints", "tenant, chore", Format1Table::storeHints),
          new Format1Table("events", "tenant, sequence", Format1Table::storeEvents),
          records(
              "documents",
              "rowid",
              row -> new Changes(List.of(), List.of(), List.of(), added(TextForm.DOCUMENT, row))),
          records(
              "tags",
              "rowid",
              row -> new Changes(added(TextForm.TAG, row), List.of(), List.of(), List.of())),
          // The names are derived from the tags again.
          records("tag_names", "tenant, is_alias, name, tag", row -> Changes.NONE),
          records("tag_counts", "tenant, tag", Format1Table::counts),
          records(
              "entities",
              "tenant, entity_type, entity_id",
              row -> new Changes(List.of(), added(TextForm.ENTITY, row), List.of(), List.of())),
          records(
              "taggings",
              "tenant, entity_type, entity_id, tag, tagger",
              row -> new Changes(List.of(), List.of(), added(TextForm.TAGGING, row), List.of())));

  /** Bounds the memory that a batch takes. */
  private static final int BATCH_CHARS = 1_000_000;

  /** Stores some of one tenant's rows, given in order as their fields. */
  @FunctionalInterface
  interface Converter {
    void store(Session session, TenantId tenant, List<Map<String, String>> rows)
        throws SQLException;
  }

  /** The table's name during a migration. */
  String renamed() {
    return "format1_" + name;
  }

  /** Moves the first rows to format 2, and returns how many. */
  int moveBatch(Session session) throws SQLException {
    List<Map<String, String>> rows = firstRows(session);
    for (var group : rows.stream().collect(groupingBy(row -> text(row, "tenant"))).entrySet()) {
      converter.store(session, new TenantId(group.getKey()), group.getValue());
    }
    return session.update(
        "DELETE FROM %1$s WHERE (%2$s) IN (SELECT %2$s FROM %1$s ORDER BY %2$s LIMIT ?)"
            .formatted(renamed(), key),
        rows.size());
  }

  private List<Map<String, String>> firstRows(Session session) throws SQLException {
    List<String> fields =
        session.query(
            "SELECT name FROM pragma_table_info(?)",
            column -> camelCase(column.getString(1)),
            renamed());
    List<Map<String, String>> rows = new ArrayList<>();
    try (Statement statement = session.connection().createStatement();
        ResultSet found =
            statement.executeQuery("SELECT * FROM " + renamed() + " ORDER BY " + key)) {
      for (int chars = 0; chars < BATCH_CHARS && found.next(); ) {
        Map<String, String> row = new HashMap<>();
        for (int i = 0; i < fields.size(); i++) {
          String text = found.getString(i + 1);
          if (text != null) {
            row.put(fields.get(i), text);
            chars += text.length();
          }
        }
        rows.add(row);
      }
    }
    return rows;
  }

  private static Format1Table records(
      String name, String key, Function<Map<String, String>, Changes> changes) {
    return new Format1Table(
        name,
        key,
        (session, tenant, rows) ->
            new Entries(session, TenantRow.findOrAdd(session, tenant).id())
                .write(
                    rows.stream().flatMap(row -> changes.apply(row).writes().stream()).toList()));
  }

  private static <T> List<Change<T>> added(TextForm<T> form, Map<String, String> row) {
    return List.of(new Change<>(null, form.read(row)));
  }

  private static Changes counts(Map<String, String> row) {
    var counts = new TagCounts(number(row, "entities"), number(row, "taggings"));
    return Changes.NONE.with(
        List.of(
            Write.put(Keyspace.COUNTS.key(text(row, "tag")), RecordCodec.encodeCounts(counts))));
  }

  private static void storeHints(Session session, TenantId tenant, List<Map<String, String>> rows)
      throws SQLException {
    for (Map<String, String> row : rows) {
      Instant at = Instant.ofEpochMilli(number(row, "dueAt"));
      DueHints.mark(session, new DueHint(tenant, text(row, "chore"), at, text(row, "token")));
    }
  }

  /** An interrupted trim leaves events below the floor. */
  private static void storeEvents(Session session, TenantId tenant, List<Map<String, String>> rows)
      throws SQLException {
    TenantRow row = TenantRow.findOrAdd(session, tenant);
    List<Envelope> events =
        rows.stream()
            .map(TextForm.EVENT::read)
            .filter(event -> event.sequence() > row.floor())
            .toList();
    SqliteEvents.append(session, row.id(), events);
  }

  private static String text(Map<String, String> row, String field) {
    return requireNonNull(row.get(field), field);
  }

  private static long number(Map<String, String> row, String field) {
    return Long.parseLong(text(row, field));
  }

  private static String camelCase(String column) {
    return Pattern.compile("_(.)")
        .matcher(column)
        .replaceAll(match -> match.group(1).toUpperCase(Locale.ROOT));
  }
}
