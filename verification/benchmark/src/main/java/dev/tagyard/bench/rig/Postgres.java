package dev.tagyard.bench.rig;

import dev.tagyard.contract.server.PostgresServer;
import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** The durable server that Tagyard and its peers share. */
public final class Postgres implements AutoCloseable {
  public static final List<String> SETTINGS =
      List.of(
          "shared_buffers=2GB",
          "max_wal_size=8GB",
          "work_mem=64MB",
          "maintenance_work_mem=256MB",
          "random_page_cost=1.1",
          "jit=off");

  private final PostgresServer server = PostgresServer.durable(SETTINGS.toArray(String[]::new));

  private int schemas;

  String url(String schema) {
    return server.url() + "?schema=" + schema;
  }

  /** A connection that prepares each statement on the server at its first use. */
  public Connection connect() throws SQLException {
    URI url = URI.create(server.url());
    String[] login = url.getUserInfo().split(":", 2);
    return DriverManager.getConnection(
        "jdbc:postgresql://"
            + url.getHost()
            + ":"
            + url.getPort()
            + url.getPath()
            + "?prepareThreshold=1",
        login[0],
        login[1]);
  }

  /** Runs a statement, and returns its first value if it has one. */
  public String run(String sql) {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      if (!statement.execute(sql)) {
        return "";
      }
      try (ResultSet rows = statement.getResultSet()) {
        return rows.next() ? rows.getString(1) : "";
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The size of every table in the schema, with its indexes and out-of-line values. */
  long bytes(String schema) {
    return Long.parseLong(
        run(
            "SELECT sum(pg_total_relation_size(oid)) FROM pg_class WHERE relkind IN ('r', 'm') AND relnamespace = '"
                + schema
                + "'::regnamespace"));
  }

  /** A name that no other site on this server has. */
  String newSchema() {
    return "tagyard_" + ++schemas;
  }

  /** Does now what the server would otherwise do in the middle of a measurement. */
  public void settle() {
    run("VACUUM ANALYZE");
    run("CHECKPOINT");
  }

  @Override
  public void close() {
    server.close();
  }
}
