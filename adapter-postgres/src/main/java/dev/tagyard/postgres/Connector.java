package dev.tagyard.postgres;

import io.vertx.core.Context;
import io.vertx.core.Vertx;
import java.time.Duration;

/**
 * What a store's connections share.
 *
 * @param context on which all of their state is kept, so that none needs a lock
 * @param timeout how long to wait for a connection, a free one, a lock or a small read
 */
record Connector(Context context, Address address, Duration timeout, PrimaryCheck primary) {
  static final Duration TIMEOUT = Duration.ofSeconds(5);

  Connector(Vertx vertx, Address address, Duration timeout) {
    this(vertx.getOrCreateContext(), address, timeout, new PrimaryCheck());
  }

  /** Starts to open a connection. */
  AbortableConnection connect() {
    return new AbortableConnection(context, address.options());
  }
}
