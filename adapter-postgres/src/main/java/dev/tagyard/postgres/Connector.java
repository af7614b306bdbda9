package dev.tagyard.postgres;

import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.pgclient.PgBuilder;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.sqlclient.Pool;
import io.vertx.sqlclient.PoolOptions;
import java.time.Duration;

/**
 * What a store's connections share.
 *
 * @param context on which all of their state is kept, so that none needs a lock
 * @param patience how long to wait for a connection, a turn on one, a lock or a small read
 */
record Connector(Context context, Address address, Duration patience) {
  static final Duration PATIENCE = Duration.ofSeconds(5);

  Connector(Vertx vertx, Address address, Duration patience) {
    this(vertx.getOrCreateContext(), address, patience);
  }

  /** A pool of one, because closing a pool is the driver's only way to cut a silent connection. */
  Pool newPool() {
    return PgBuilder.pool()
        .using(context.owner())
        .with(new PoolOptions().setMaxSize(1))
        .connectingTo(
            new PgConnectOptions(address.options())
                .addProperty("lock_timeout", patience.toMillis() + "ms"))
        .build();
  }
}
