package dev.tagyard.postgres;

import java.sql.Array;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Runs a {@link Statement} through JDBC, and reads its rows. */
final class JdbcStatements {
  /** No statement with parameters has this, or a question mark, inside a literal. */
  private static final Pattern PLACEHOLDER = Pattern.compile("\\$(\\d+)");

  private static final Map<Class<?>, String> ELEMENT_TYPES =
      Map.of(
          String[].class, "text",
          byte[][].class, "bytea",
          Short[].class, "int2",
          Long[].class, "int8",
          Boolean[].class, "bool");

  private JdbcStatements() {}

  /** A script answers with the rows of its first statement. */
  static List<Row> execute(Connection connection, Statement statement) throws SQLException {
    if (statement.parameters().isEmpty()) {
      try (java.sql.Statement script = connection.createStatement()) {
        script.setEscapeProcessing(false);
        return script.execute(statement.sql()) ? rows(script.getResultSet()) : List.of();
      }
    }
    List<@Nullable Object> values = new ArrayList<>();
    String sql =
        PLACEHOLDER
            .matcher(statement.sql())
            .replaceAll(
                placeholder -> {
                  values.add(
                      statement.parameters().get(Integer.parseInt(placeholder.group(1)) - 1));
                  return "?";
                });
    try (PreparedStatement prepared = connection.prepareStatement(sql)) {
      for (int i = 0; i < values.size(); i++) {
        bind(connection, prepared, i + 1, values.get(i));
      }
      return prepared.execute() ? rows(prepared.getResultSet()) : List.of();
    }
  }

  private static void bind(
      Connection connection, PreparedStatement prepared, int index, @Nullable Object value)
      throws SQLException {
    if (value == null) {
      prepared.setNull(index, Types.OTHER);
    } else if (value instanceof Object[] elements) {
      String type = Objects.requireNonNull(ELEMENT_TYPES.get(elements.getClass()));
      prepared.setArray(index, connection.createArrayOf(type, elements));
    } else {
      prepared.setObject(index, value);
    }
  }

  private static List<Row> rows(ResultSet answer) throws SQLException {
    try (answer) {
      ResultSetMetaData description = answer.getMetaData();
      List<String> columns = new ArrayList<>();
      int[] types = new int[description.getColumnCount()];
      for (int i = 0; i < types.length; i++) {
        columns.add(description.getColumnLabel(i + 1));
        types[i] = description.getColumnType(i + 1);
      }
      List<Row> rows = new ArrayList<>();
      while (answer.next()) {
        @Nullable Object[] values = new Object[types.length];
        for (int i = 0; i < types.length; i++) {
          values[i] = value(answer, i + 1, types[i]);
        }
        rows.add(new Row(columns, values));
      }
      return rows;
    }
  }

  private static @Nullable Object value(ResultSet answer, int index, int type) throws SQLException {
    return switch (type) {
      case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE ->
          answer.getObject(index, OffsetDateTime.class);
      case Types.ARRAY -> elements(answer.getArray(index));
      default -> answer.getObject(index);
    };
  }

  private static @Nullable Object elements(@Nullable Array array) throws SQLException {
    return array == null ? null : array.getArray();
  }
}
