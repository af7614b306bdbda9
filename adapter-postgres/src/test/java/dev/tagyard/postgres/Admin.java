package dev.tagyard.postgres;

import java.time.Duration;
import java.util.List;

/** One connection on which a test runs SQL of its own, and waits for it. */
final class Admin implements AutoCloseable {
  private static final Duration TIMEOUT = Duration.ofMinutes(1);

  private final Connector connector;
  private final ConnectionPool pool;

  Admin(String url) {
    connector = Client.VERTX.connector(url, TIMEOUT);
    // Unlike a store's, this connection finds tables by their bare names, unless it is shared.
    var bareNames = Statement.of("SET search_path = " + connector.address().schema());
    pool =
        new ConnectionPool(
            connector,
            new ConnectionPool.Options(
                1,
                1,
                TIMEOUT,
                session ->
                    connector.isThroughPooler() ? session.opened() : session.execute(bareNames)));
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
    return pool.list(Statement.of(sql), row -> String.valueOf(row.firstOrNull(Object.class)))
        .join();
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
