package dev.tagyard.sqlite;

import static java.util.stream.Collectors.joining;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.TenantId;
import dev.tagyard.port.TextForm;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table of one kind of record. After {@code tenant}, its columns are the record's {@link
 * TextForm} fields in snake case; SQLite turns numerals into integers, and a field that is left out
 * into its column's default.
 */
final class Table<T> {
  private final Function<T, Map<String, String>> write;
  private final Function<Map<String, String>, T> read;
  private final List<String> keyFields;
  private final List<String> fields;
  private final String select;
  private final String selectByKey;
  private final String replace;
  private final String delete;

  /** {@code keyFields} identify a record within its tenant. */
  Table(
      String name,
      List<String> keyFields,
      List<String> otherFields,
      Function<T, Map<String, String>> write,
      Function<Map<String, String>, T> read) {
    this.write = write;
    this.read = read;
    this.keyFields = keyFields;
    this.fields = Stream.concat(keyFields.stream(), otherFields.stream()).toList();
    String columns = fields.stream().map(Table::column).collect(joining(", "));
    String byKey = keyFields.stream().map(key -> " AND " + column(key) + " = ?").collect(joining());
    this.select = "SELECT " + columns + " FROM " + name + " WHERE tenant = ?";
    this.selectByKey = select + byKey;
    this.delete = "DELETE FROM " + name + " WHERE tenant = ?" + byKey;
    this.replace =
        "REPLACE INTO %s (tenant, %s) VALUES (?%s)"
            .formatted(name, columns, ", ?".repeat(fields.size()));
  }

  /** The record whose key fields have these values. */
  Optional<T> find(Session session, TenantId tenant, Object... key) throws SQLException {
    return session.query(selectByKey, this::read, withTenant(tenant, key)).stream().findFirst();
  }

  <K> List<T> findAll(
      Session session, TenantId tenant, Collection<K> keys, Function<K, Object[]> parts)
      throws SQLException {
    List<T> found = new ArrayList<>();
    for (K key : keys) {
      find(session, tenant, parts.apply(key)).ifPresent(found::add);
    }
    return found;
  }

  /** The tenant's records that meet a condition, which may end with an order and a limit. */
  List<T> where(Session session, TenantId tenant, String condition, Object... arguments)
      throws SQLException {
    return session.query(select + " AND " + condition, this::read, withTenant(tenant, arguments));
  }

  void put(Session session, TenantId tenant, List<T> records) throws SQLException {
    session.updateEach(replace, records, record -> values(tenant, record, fields));
  }

  void apply(Session session, TenantId tenant, List<Change<T>> changes) throws SQLException {
    List<T> kept = new ArrayList<>();
    List<T> deleted = new ArrayList<>();
    changes.forEach(change -> (change.after() == null ? deleted : kept).add(change.latest()));
    session.updateEach(delete, deleted, record -> values(tenant, record, keyFields));
    put(session, tenant, kept);
  }

  private @Nullable Object[] values(TenantId tenant, T record, List<String> wanted) {
    return withTenant(tenant, wanted.stream().map(write.apply(record)::get).toArray());
  }

  private T read(ResultSet row) throws SQLException {
    Map<String, String> texts = new HashMap<>();
    for (int i = 0; i < fields.size(); i++) {
      String text = row.getString(i + 1);
      if (text != null) {
        texts.put(fields.get(i), text);
      }
    }
    return read.apply(texts);
  }

  private static Object[] withTenant(TenantId tenant, Object[] rest) {
    var all = new Object[1 + rest.length];
    all[0] = tenant.value();
    System.arraycopy(rest, 0, all, 1, rest.length);
    return all;
  }

  private static String column(String field) {
    return '"' + field.replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT) + '"';
  }
}
