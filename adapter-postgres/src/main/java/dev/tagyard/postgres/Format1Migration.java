package dev.tagyard.postgres;

import dev.tagyard.domain.Change;
import dev.tagyard.port.Changes;
import dev.tagyard.port.EventBlock;
import dev.tagyard.port.Head;
import dev.tagyard.port.MigrationProgress;
import dev.tagyard.port.RecordCodec;
import dev.tagyard.port.StoreException;
import dev.tagyard.port.Write;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Copies format 1's tables into format 2's, and puts the views in their place. It runs within one
 * transaction, so an interrupted migration leaves format 1 as it was.
 *
 * <p>It first locks the old tables against writes. A format-1 node's write is therefore either
 * committed before the copy, or refused: its tables are gone by the time that the lock is released.
 */
final class Format1Migration {
  private static final List<String> TABLES =
      List.of(
          "tenants",
          "tags",
          "tag_names",
          "tag_counts",
          "entities",
          "taggings",
          "events",
          "documents",
          "due_hints");
  private static final int MAX_PAGE_ROWS = 2_000;
  private static final int MAX_PAGE_BYTES = 8 << 20;

  /** More than the columns of fixed or small size take in any row. */
  private static final int SMALL_COLUMNS_BYTES = 4_000;

  private static final String WRITE =
      """
      SELECT store_write(coalesce((SELECT id FROM store_tenants WHERE name = $1), store_register($1)),
        $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18)""";
  private static final String INSERT_HEAD =
      """
      INSERT INTO store_tenants (name, version, claim, head, sequence, trimmed_through)
      VALUES ($1, $2, $3, $4, $5, $6)""";

  /** Trimming raised the floor first, so some events below it may be left. */
  private static final String KEPT_EVENTS =
      "(SELECT * FROM events e WHERE sequence > (SELECT trimmed_through FROM tenants t WHERE t.tenant = e.tenant)) kept";

  private final Address address;
  private final Transaction transaction;
  private final MigrationProgress progress = new MigrationProgress(1);

  Format1Migration(Address address, Transaction transaction) {
    this.address = address;
    this.transaction = transaction;
  }

  void run(Runnable createTables) {
    lock("EXCLUSIVE");
    requireNoDependents();
    createTables.run();
    copyAll();
    transaction.run(Schema.script("indexes.sql"));
    transaction.run(
        "ANALYZE store_tenants, store_entries, store_taggings, store_events, store_hints");

    lock("ACCESS EXCLUSIVE");
    List<String> grants = describeTables("format-1-grants.sql");
    transaction.run("DROP TABLE " + String.join(", ", TABLES));
    transaction.run(Schema.script("views.sql") + String.join(";", grants));
    progress.finish();
  }

  private void lock(String mode) {
    transaction.run(
        Schema.script("format-1-lock.sql")
            .replace("${tables}", String.join(", ", TABLES))
            .replace("${mode}", mode));
  }

  private void requireNoDependents() {
    List<String> dependents = describeTables("format-1-dependents.sql");
    if (!dependents.isEmpty()) {
      throw new StoreException(
          "cannot migrate "
              + address
              + ": format 2 replaces the tables that these depend on: "
              + String.join("; ", dependents)
              + ". Nothing has changed. Drop them, start again, and then create what you still need on the views");
    }
  }

  private List<String> describeTables(String script) {
    return transaction.run(Schema.script(script), (Object) TABLES.toArray(String[]::new)).stream()
        .map(row -> row.first(String.class))
        .toList();
  }

  private void copyAll() {
    forEachPage("tenants", List.of("tenant"), "0", rows -> rows.forEach(this::copyHead));
    copy(
        "tags",
        List.of("tenant", "tag_id"),
        "octet_length(concat(metadata, description, aliases, entity_types))",
        rows -> new Changes(created(rows, Format1Rows::tag), List.of(), List.of(), List.of()));
    copy(
        "tag_counts",
        List.of("tenant", "tag_id"),
        "0",
        rows -> Changes.NONE.with(rows.stream().flatMap(Format1Rows::counts).toList()));
    copy(
        "entities",
        List.of("tenant", "entity_type", "entity_id"),
        "octet_length(concat(state, tag_ids, holding_rules))",
        rows -> new Changes(List.of(), created(rows, Format1Rows::summary), List.of(), List.of()));
    copy(
        "taggings",
        List.of("tenant", "entity_type", "entity_id", "tag_id", "tagger"),
        "octet_length(metadata)",
        rows -> new Changes(List.of(), List.of(), created(rows, Format1Rows::tagging), List.of()));
    copy(
        "documents",
        List.of("tenant", "kind", "document_id"),
        "octet_length(data)",
        rows -> new Changes(List.of(), List.of(), List.of(), created(rows, Format1Rows::document)));
    forEachPage(
        KEPT_EVENTS,
        List.of("tenant", "sequence"),
        "octet_length(data)",
        rows ->
            write(
                rows, List.of(), EventBlock.pack(rows.stream().map(Format1Rows::event).toList())));
    transaction.run("INSERT INTO store_hints SELECT tenant, chore, due_at, token FROM due_hints");
  }

  private void copyHead(Row row) {
    Head head = Format1Rows.head(row);
    transaction.run(
        INSERT_HEAD,
        tenant(row),
        head.version(),
        head.claim(),
        RecordCodec.encodeHead(head),
        head.sequence(),
        row.number("trimmed_through"));
  }

  private void copy(
      String table, List<String> key, String size, Function<List<Row>, Changes> changes) {
    forEachPage(table, key, size, rows -> write(rows, changes.apply(rows).writes(), List.of()));
  }

  private void write(List<Row> rows, List<Write> writes, List<EventBlock> blocks) {
    transaction.run(WRITE, new Parameters(tenant(rows.get(0))).writes(writes, blocks).toArray());
  }

  /**
   * Reads a table in the order of its key, and hands over some rows of one tenant at a time.
   *
   * @param size the SQL of the bytes in a row's large columns, by which a page is bounded
   */
  private void forEachPage(
      String table, List<String> key, String size, Consumer<List<Row>> action) {
    int largest =
        transaction
            .run("SELECT coalesce(max(" + size + "), 0) FROM " + table)
            .get(0)
            .first(Integer.class);
    long limit =
        Math.max(1, Math.min(MAX_PAGE_ROWS, MAX_PAGE_BYTES / (largest + SMALL_COLUMNS_BYTES)));
    String columns = String.join(", ", key);
    String placeholders =
        IntStream.range(0, key.size())
            .mapToObj(i -> "$" + (i + 2))
            .collect(Collectors.joining(", "));
    String page = "SELECT * FROM " + table + " %s ORDER BY " + columns + " LIMIT $1";

    List<Row> rows = transaction.run(page.formatted(""), limit);
    while (!rows.isEmpty()) {
      rows.stream()
          .collect(Collectors.groupingBy(Format1Migration::tenant))
          .values()
          .forEach(action);
      Row last = rows.get(rows.size() - 1);
      progress.advance("the tenant " + tenant(last), rows.size());
      rows =
          transaction.run(
              page.formatted("WHERE (" + columns + ") > (" + placeholders + ")"),
              Stream.concat(
                      Stream.of(limit), key.stream().map(column -> last.get(column, Object.class)))
                  .toArray());
    }
  }

  private static <T> List<Change<T>> created(List<Row> rows, Function<Row, T> reader) {
    return rows.stream().map(reader).map(Change::created).toList();
  }

  private static String tenant(Row row) {
    return row.text("tenant");
  }
}
