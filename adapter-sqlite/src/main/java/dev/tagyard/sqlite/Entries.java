package dev.tagyard.sqlite;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;

import dev.tagyard.domain.Order;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.PackedKeys;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.Write;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One tenant's keys and values, in every keyspace, within one transaction. */
record Entries(Session session, long tenant) {
  static final int ROWS_PER_PURGE_STEP = 5_000;

  /** A longer value goes to the table of large values. */
  static final int MOST_INLINE_CHARS = 800;

  private static final String SELECT =
      """
      SELECT key, coalesce(value, (SELECT value FROM large_values AS large
        WHERE (large.tenant, large.keyspace, large.key) = (?1, ?2, entries.key)))
      FROM entries WHERE tenant = ?1 AND keyspace = ?2 AND key IN (%s)
      """;

  /** A failure rolls back the whole transaction, so OR FAIL spares SQLite a statement journal. */
  private static final String UPSERT =
      "INSERT OR FAIL INTO entries VALUES %s ON CONFLICT DO UPDATE SET value = excluded.value";

  private static final String DELETE =
      "DELETE FROM entries WHERE tenant = ?1 AND keyspace = ?2 AND key IN (%s)";

  Map<StoreKey, String> get(Keyspace keyspace, Set<StoreKey> keys) throws SQLException {
    List<@Nullable Object[]> rows = new ArrayList<>();
    keys.forEach(key -> rows.add(new Object[] {PackedKeys.pack(key, 0)}));
    Map<StoreKey, String> values = new HashMap<>();
    for (MultiRowSql part : MultiRowSql.of(SELECT, "?", rows, tenant, keyspace.number())) {
      session
          .query(
              part.sql(), row -> Map.entry(key(keyspace, row), row.getString(2)), part.arguments())
          .forEach(entry -> values.put(entry.getKey(), entry.getValue()));
    }
    return values;
  }

  List<StoreKey> scan(Range range) throws SQLException {
    PackedKeys.Interval interval = PackedKeys.interval(range, 0);
    // With a bare parameter as its limit, SQLite would compile the statement again for each call.
    return session.query(
        "SELECT key FROM entries WHERE tenant = ? AND keyspace = ? AND key >= ? AND key < ? ORDER BY key "
            + (range.order() == Order.ASC ? "ASC" : "DESC")
            + " LIMIT ? + 0",
        row -> key(range.keyspace(), row),
        tenant,
        range.keyspace().number(),
        interval.low(),
        interval.high(),
        range.limit());
  }

  void write(List<Write> writes) throws SQLException {
    for (var group :
        writes.stream().collect(groupingBy(write -> write.key().keyspace())).entrySet()) {
      write(group.getKey().number(), group.getValue());
    }
  }

  boolean isEmpty() throws SQLException {
    return session.number("SELECT EXISTS (SELECT 1 FROM entries WHERE tenant = ?)", tenant) == 0;
  }

  /** Deletes a bounded number of entries, and returns true if none is left. */
  boolean purgeSome() throws SQLException {
    return session.update(
            """
        DELETE FROM entries WHERE (tenant, keyspace, key) IN
          (SELECT tenant, keyspace, key FROM entries WHERE tenant = ? LIMIT ?)
        """,
            tenant,
            ROWS_PER_PURGE_STEP)
        < ROWS_PER_PURGE_STEP;
  }

  private void write(int keyspace, List<Write> writes) throws SQLException {
    List<@Nullable Object[]> deleted = new ArrayList<>();
    List<@Nullable Object[]> put = new ArrayList<>();
    List<@Nullable Object[]> large = new ArrayList<>();
    for (Write write : writes) {
      byte[] key = PackedKeys.pack(write.key(), 0);
      if (write.isDelete()) {
        deleted.add(new Object[] {key});
      } else if (write.value().length() <= MOST_INLINE_CHARS) {
        put.add(new Object[] {key, write.value()});
      } else {
        put.add(new Object[] {key, null});
        large.add(new Object[] {key, write.value()});
      }
    }
    // In key order, neighbouring rows find their pages in the processor's cache.
    put.sort(comparing(row -> (byte[]) row[0], Arrays::compareUnsigned));
    update(MultiRowSql.of(DELETE, "?", deleted, tenant, keyspace));
    update(MultiRowSql.of(UPSERT, "(?1, ?2, ?, ?)", put, tenant, keyspace));
    // By now the triggers have deleted the large values that these replace.
    update(
        MultiRowSql.of(
            "INSERT INTO large_values VALUES %s", "(?1, ?2, ?, ?)", large, tenant, keyspace));
  }

  private void update(List<MultiRowSql> statements) throws SQLException {
    for (MultiRowSql part : statements) {
      session.update(part.sql(), part.arguments());
    }
  }

  private static StoreKey key(Keyspace keyspace, ResultSet row) throws SQLException {
    return PackedKeys.unpack(keyspace, List.of(), row.getBytes(1));
  }
}
