package dev.tagyard.postgres;

import dev.tagyard.port.StoreException;
import io.vertx.core.Context;
import io.vertx.core.Vertx;

/**
 * Opens a {@link PostgresStore} on the host's Vert.x 5. It needs {@code io.vertx:vertx-pg-client},
 * which the adapter does not bring. It is a class apart so that the store loads without Vert.x.
 */
public final class VertxPostgres {
  private VertxPostgres() {}

  /**
   * As {@link PostgresStore#open(String)}, on an event loop of the host's, which closing the store
   * leaves open. A URL with {@code channel_binding=require} is opened through JDBC even so, since
   * Vert.x's client cannot keep that promise.
   *
   * @throws StoreException if the URL is wrong, the server cannot be used, or the format is newer
   * @throws IllegalStateException on an event loop; call it through {@code executeBlocking}
   */
  public static PostgresStore open(Vertx vertx, String url) {
    if (Context.isOnEventLoopThread()) {
      throw new IllegalStateException(
          "opening a store blocks, so it cannot run on an event loop; use executeBlocking");
    }
    PostgresUrl parsed = PostgresUrl.parse(url);
    Driver driver =
        VertxDriver.canHonour(parsed.tls())
            ? new VertxDriver(vertx, parsed)
            : new JdbcDriver(
                new OwnConnections(parsed), parsed.poolSize(), Context::isOnEventLoopThread);
    return PostgresStore.open(new Connector(driver, parsed, Connector.TIMEOUT), parsed.poolSize());
  }
}
