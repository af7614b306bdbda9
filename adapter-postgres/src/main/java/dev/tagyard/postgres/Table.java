package dev.tagyard.postgres;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The SQL that reads and writes many of one tenant's records at once. Rows are found by a subquery
 * for each key, never by a join, which the planner could turn into a walk of the whole tenant.
 *
 * @param <K> what identifies a record within its tenant
 */
final class Table<K, T> {
  private final String name;
  private final Function<T, K> keyOf;
  private final List<Column<K>> key;
  private final List<Column<T>> columns;
  private final String keyNames;
  private final String columnNames;
  private final String columnValues;
  private final String replacements;
  private final String hasKey;

  Table(String name, Function<T, K> keyOf, List<Column<K>> key, List<Column<T>> rest) {
    this.name = name;
    this.keyOf = keyOf;
    this.key = key;
    columns = Stream.concat(key.stream().map(part -> part.within(keyOf)), rest.stream()).toList();
    keyNames = join(key, Column::name);
    columnNames = join(columns, Column::name);
    columnValues = join(columns, column -> column.name() + column.cast());
    replacements = join(rest, column -> column.name() + " = excluded." + column.name());
    hasKey =
        key.stream()
            .map(part -> " AND t." + part.name() + " = given." + part.name())
            .collect(joining("", "t.tenant = $1", ""));
  }

  String name() {
    return name;
  }

  /** The rows that have these keys. */
  String select(Collection<K> keys, Parameters parameters) {
    return "SELECT found.* FROM "
        + given(keys, parameters)
        + (", LATERAL (SELECT " + columnNames + " FROM " + name + " t WHERE " + hasKey)
        + " LIMIT 1) found";
  }

  /** Adds rows that are known to be new, which is cheaper than {@link #upsert}. */
  String insert(Collection<T> records, String condition, Parameters parameters) {
    return ("INSERT INTO " + name + " AS t (tenant, " + columnNames + ")")
        + (" SELECT $1::text, " + columnValues)
        + (" FROM unnest(" + join(columns, column -> column.bind(records, parameters)) + ")")
        + (" AS given (" + columnNames + ") WHERE " + condition);
  }

  String upsert(Collection<T> records, String condition, Parameters parameters) {
    return insert(records, condition, parameters) + onConflict(replacements);
  }

  /** Follows an {@link #insert}. The stored row is {@code t}. */
  String onConflict(String assignments) {
    return " ON CONFLICT (tenant, " + keyNames + ") DO UPDATE SET " + assignments;
  }

  /** For rows that only commits change, and that therefore cannot move meanwhile. */
  String delete(Collection<T> records, String condition, Parameters parameters) {
    return ("DELETE FROM " + name + " WHERE " + condition + " AND ctid = ANY (ARRAY(")
        + ("SELECT (SELECT ctid FROM " + name + " t WHERE " + hasKey + ")")
        + (" FROM " + given(keysOf(records), parameters) + "))");
  }

  /** For a small table whose rows may be updated during a commit. */
  String deleteByJoin(Collection<T> records, String condition, Parameters parameters) {
    return ("DELETE FROM " + name + " t USING " + given(keysOf(records), parameters))
        + (" WHERE " + condition + " AND " + hasKey);
  }

  private List<K> keysOf(Collection<T> records) {
    return records.stream().map(keyOf).toList();
  }

  private String given(Collection<K> keys, Parameters parameters) {
    String arrays = join(key, part -> part.bind(keys, parameters));
    return "unnest(" + arrays + ") AS given (" + keyNames + ")";
  }

  private static <C> String join(List<C> items, Function<C, String> sql) {
    var joined = new StringJoiner(", ");
    items.forEach(item -> joined.add(sql.apply(item)));
    return joined.toString();
  }
}
