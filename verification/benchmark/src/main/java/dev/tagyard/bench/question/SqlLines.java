package dev.tagyard.bench.question;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** A prepared query whose rows are read as lines, with a space between the columns. */
public record SqlLines(PreparedStatement statement) {
  public static SqlLines prepare(java.sql.Connection connection, String sql) {
    try {
      return new SqlLines(connection.prepareStatement(sql));
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  public List<String> ask(String... parameters) {
    try {
      for (int i = 0; i < parameters.length; i++) {
        statement.setString(i + 1, parameters[i]);
      }
      return statement.execute() ? linesOf(statement.getResultSet()) : List.of();
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private static List<String> linesOf(ResultSet rows) throws SQLException {
    try (rows) {
      List<String> lines = new ArrayList<>();
      int columns = rows.getMetaData().getColumnCount();
      while (rows.next()) {
        lines.add(columns == 1 ? rows.getString(1) : rows.getString(1) + " " + rows.getString(2));
      }
      return lines;
    }
  }
}
