package dev.tagyard.sqlite;

import dev.tagyard.domain.Order;
import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Bound;
import dev.tagyard.port.Range;
import dev.tagyard.port.Scan;
import dev.tagyard.port.ScanKey;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A {@link Range} as one seek in the index that the scan has to itself. */
final class ScanQuery {
  /** A blob, which SQLite sorts after every number and text. */
  private static final byte[] ABOVE_ALL = {0};

  private static final String ACTIVE = " AND status = 'active'";

  /**
   * Where a scan's keys are.
   *
   * @param filter picks out the scan's rows, in the words of its partial index
   * @param time the column of a key's time
   */
  private record Source(String table, String index, String filter, String time) {}

  private final Range range;
  private final List<Scan.Part> parts;
  private final List<String> columns;
  private final StringBuilder sql = new StringBuilder();
  private final List<Object> arguments = new ArrayList<>();

  ScanQuery(TenantId tenant, Range range) {
    Source source = sourceOf(range.scan());
    this.range = range;
    this.parts = range.scan().parts();
    this.columns = parts.stream().map(part -> columnOf(part, source)).toList();
    int fixed = range.prefix().size();
    List<String> free = columns.subList(fixed, columns.size());

    sql.append("SELECT ").append(String.join(", ", free)).append(" FROM ").append(source.table());
    sql.append(" INDEXED BY ").append(source.index());
    sql.append(" WHERE tenant = ?").append(source.filter());
    arguments.add(tenant.value());
    for (int i = 0; i < fixed; i++) {
      sql.append(" AND ").append(columns.get(i)).append(" = ?");
      arguments.add(valueOf(parts.get(i), range.prefix().get(i)));
    }
    bound(range.low(), " >", part -> ABOVE_ALL);
    bound(range.high(), " <", part -> part == Scan.Part.TIME ? -1 : "");
    String direction = range.order() == Order.ASC ? "" : " DESC";
    sql.append(" ORDER BY ").append(String.join(direction + ", ", free)).append(direction);
    // SQLite compiles a statement again whenever a bare parameter in its LIMIT changes.
    sql.append(" LIMIT ? + 0");
    arguments.add(range.limit());
  }

  List<ScanKey> run(Session session) throws SQLException {
    return session.query(sql(), this::read, arguments());
  }

  String sql() {
    return sql.toString();
  }

  Object[] arguments() {
    return arguments.toArray();
  }

  /**
   * SQLite seeks to a row value inclusively, and then steps over every key that equals it. So an
   * exclusive bound is given one more part, {@code outermost}, which lies beyond all those keys.
   */
  private void bound(
      @Nullable Bound bound, String comparison, Function<Scan.Part, Object> outermost) {
    if (bound == null) {
      return;
    }
    int first = range.prefix().size();
    int end = first;
    for (String text : bound.parts()) {
      arguments.add(valueOf(parts.get(end++), text));
    }
    if (!bound.inclusive() && end < parts.size()) {
      arguments.add(outermost.apply(parts.get(end++)));
    }
    sql.append(" AND (").append(String.join(", ", columns.subList(first, end))).append(')');
    sql.append(comparison).append(bound.inclusive() ? "=" : "");
    sql.append(" (?").append(", ?".repeat(end - first - 1)).append(')');
  }

  private ScanKey read(ResultSet row) throws SQLException {
    String[] key = range.prefix().toArray(new String[parts.size()]);
    for (int i = range.prefix().size(), column = 1; i < key.length; i++, column++) {
      key[i] =
          parts.get(i) == Scan.Part.TIME
              ? ScanKey.timePart(Instant.ofEpochMilli(row.getLong(column)))
              : row.getString(column);
    }
    return new ScanKey(range.scan(), List.of(key));
  }

  private static Object valueOf(Scan.Part part, String text) {
    return part == Scan.Part.TIME ? ScanKey.timeOf(text).toEpochMilli() : text;
  }

  private static String columnOf(Scan.Part part, Source source) {
    return switch (part) {
      case NAME -> "name";
      case TYPE -> "entity_type";
      case ID -> "entity_id";
      case TAG -> "tag";
      case TAGGER -> "tagger";
      case TIME -> source.time();
    };
  }

  private static Source sourceOf(Scan scan) {
    return switch (scan) {
      case NAMES ->
          new Source("tag_names", "sqlite_autoindex_tag_names_1", " AND is_alias = 0", "");
      case ALIASES ->
          new Source("tag_names", "sqlite_autoindex_tag_names_1", " AND is_alias = 1", "");
      case ENTITIES -> new Source("entities", "entities_by_id", "", "");
      case TAGGED_ENTITIES -> new Source("entities", "tagged_entities", " AND is_tagged = 1", "");
      case OF_ENTITY -> new Source("taggings", "sqlite_autoindex_taggings_1", "", "");
      case ENTITIES_OF_TAG -> new Source("taggings", "entities_of_tag", ACTIVE, "");
      case TAGGERS_OF_TAG -> new Source("taggings", "taggers_of_tag", ACTIVE, "");
      case BY_TAGGER -> new Source("taggings", "by_tagger", ACTIVE, "");
      case APPLIED_WITH_TAG -> new Source("taggings", "applied_with_tag", "", "applied_at");
      case APPLIED_BY_TAGGER -> new Source("taggings", "applied_by_tagger", "", "applied_at");
      case STARTS -> timed("starts", "starts_at");
      case ENDS -> timed("ends", "ends_at");
      case DUE -> timed("due", "due_at");
      case DUE_OF_ENTITY -> timed("due_of_entity", "due_at");
    };
  }

  private static Source timed(String index, String time) {
    return new Source("taggings", index, " AND " + time + " IS NOT NULL", time);
  }
}
