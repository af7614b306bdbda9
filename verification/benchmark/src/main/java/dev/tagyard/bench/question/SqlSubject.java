package dev.tagyard.bench.question;

import dev.tagyard.bench.data.Dataset;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** A peer, through prepared statements on one JDBC connection. Closing that closes them. */
record SqlSubject(Connection connection, SqlSchema schema) implements Subject {
  @Override
  public Supplier<List<String>> prepare(Question question) {
    try {
      PreparedStatement statement = connection.prepareStatement(schema.select(question));
      return () -> lines(statement, question.kind());
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void add(int entityId, List<Integer> tags) {
    update(schema.insert(entityId, tags));
  }

  @Override
  public void delete(int entityId) {
    update(schema.delete(entityId));
  }

  private void update(String sql) {
    try (Statement statement = connection.createStatement()) {
      statement.executeUpdate(sql);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private static List<String> lines(PreparedStatement statement, Question.Kind kind) {
    try (ResultSet rows = statement.executeQuery()) {
      List<String> lines = new ArrayList<>();
      while (rows.next()) {
        lines.add(
            kind == Question.Kind.FACETS
                ? Dataset.name(rows.getInt(1)) + " " + rows.getLong(2)
                : Long.toString(rows.getLong(1)));
      }
      return lines;
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
