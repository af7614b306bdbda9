package dev.tagyard.postgres;

import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.sqlclient.Row;
import java.time.Duration;
import java.util.List;

/** One connection on which a test runs SQL of its own, and waits for it. */
final class Admin implements AutoCloseable {
  static final Vertx VERTX = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(2));
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final Address address;
  private final Lane lane;

  Admin(String url) {
    address = Address.parse(url);
    lane = new Lane(new Connector(VERTX, address, PATIENCE), new Lane.Shape(1, 1, PATIENCE));
  }

  static void run(String url, String sql) {
    try (var admin = new Admin(url)) {
      admin.run(sql);
    }
  }

  void run(String sql) {
    lane.await(Statement.of(sql));
  }

  /** The first column of each row, as text. */
  List<String> column(String sql) {
    return lane.list(Statement.of(sql), (Row row) -> String.valueOf(row.getValue(0))).join();
  }

  Lane lane() {
    return lane;
  }

  Schema schema() {
    return new Schema(address, lane);
  }

  @Override
  public void close() {
    lane.close().join();
  }
}
