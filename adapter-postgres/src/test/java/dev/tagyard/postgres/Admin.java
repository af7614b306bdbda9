package dev.tagyard.postgres;

import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.sqlclient.Row;
import java.time.Duration;
import java.util.List;

/** One connection on which a test runs SQL of its own, and waits for it. */
final class Admin implements AutoCloseable {
  static final Vertx VERTX = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(2));
  private static final Duration TIMEOUT = Duration.ofMinutes(1);

  private final Connector connector;
  private final ConnectionPool pool;

  Admin(String url) {
    connector = new Connector(VERTX, Address.parse(url), TIMEOUT);
    // Unlike a store's, this connection finds tables by their bare names.
    connector.address().options().addProperty("search_path", connector.address().schema());
    pool = new ConnectionPool(connector, new ConnectionPool.Options(1, 1, TIMEOUT));
  }

  static void run(String url, String sql) {
    try (var admin = new Admin(url)) {
      admin.run(sql);
    }
  }

  void run(String sql) {
    pool.await(Statement.of(sql));
  }

  /** The first column of each row, as text. */
  List<String> column(String sql) {
    return pool.list(Statement.of(sql), (Row row) -> String.valueOf(row.getValue(0))).join();
  }

  ConnectionPool pool() {
    return pool;
  }

  Connector connector() {
    return connector;
  }

  @Override
  public void close() {
    pool.close().join();
  }
}
