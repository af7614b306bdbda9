package dev.tagyard.postgres;

import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.pgclient.PgConnectOptions;
import java.time.Duration;

/**
 * What a store's connections share.
 *
 * @param context on which all of their state is kept, so that none needs a lock
 * @param patience how long to wait for a connection, a turn on one, a lock or a small read
 */
record Connector(Context context, Address address, Duration patience, PrimaryCheck primary) {
  static final Duration PATIENCE = Duration.ofSeconds(5);

  Connector(Vertx vertx, Address address, Duration patience) {
    this(vertx.getOrCreateContext(), address, patience, new PrimaryCheck());
  }

  /** Starts to open a connection. */
  Wire connect() {
    return new Wire(
        context,
        new PgConnectOptions(address.options())
            .addProperty("lock_timeout", patience.toMillis() + "ms"));
  }
}
