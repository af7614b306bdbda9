package dev.tagyard.sqlite;

import static java.util.stream.Collectors.joining;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.port.FormatContract;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A dump is an SQL script. */
class FormatTest implements FormatContract<Sandbox> {
  @Override
  public Sandbox newSandbox() {
    return new SqliteFactory().newSandbox();
  }

  @Override
  public String sampleName(int format) {
    return "format-" + format + ".sql";
  }

  @Override
  public String dump(Sandbox sandbox) throws SQLException {
    try (Session session = sessionOn(sandbox)) {
      List<String> script = new ArrayList<>(List.of("BEGIN"));
      for (String pragma : List.of("application_id", "user_version")) {
        script.add("PRAGMA " + pragma + " = " + session.number("PRAGMA " + pragma));
      }
      script.addAll(column(session, "SELECT sql FROM sqlite_schema WHERE sql IS NOT NULL"));
      for (String table : column(session, "SELECT name FROM sqlite_schema WHERE type = 'table'")) {
        for (String row : rowsOf(table, session)) {
          // Spelled out, so that no editor or checkout takes it for part of a line end.
          script.add(
              "INSERT INTO " + table + " VALUES (" + row.replace("\r", "' || char(13) || '") + ")");
        }
      }
      script.add("COMMIT");
      return script.stream().collect(joining(";\n", "", ";\n"));
    }
  }

  @Override
  public void load(String dump, Sandbox sandbox) throws SQLException {
    try (Session session = sessionOn(sandbox)) {
      session.script(dump);
    }
  }

  private static List<String> rowsOf(String table, Session session) throws SQLException {
    List<String> values =
        column(session, "SELECT 'quote([' || name || '])' FROM pragma_table_info('" + table + "')");
    return column(
        session, "SELECT concat_ws(', ', " + String.join(", ", values) + ") FROM " + table);
  }

  private static List<String> column(Session session, String sql) throws SQLException {
    return session.query(sql, row -> row.getString(1));
  }

  private static Session sessionOn(Sandbox sandbox) throws SQLException {
    return Session.open(sandbox.url().substring("sqlite:".length()), Duration.ZERO);
  }
}
