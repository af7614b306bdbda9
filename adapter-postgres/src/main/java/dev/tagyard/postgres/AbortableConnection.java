package dev.tagyard.postgres;

import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.internal.ContextInternal;
import io.vertx.core.net.NetClientOptions;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.pgclient.PgConnection;
import io.vertx.pgclient.spi.PgDriver;
import io.vertx.sqlclient.spi.connection.Connection;
import io.vertx.sqlclient.spi.connection.ConnectionContext;
import io.vertx.sqlclient.spi.connection.ConnectionFactory;

/**
 * One connection that can be aborted, even while it opens. It is built on the driver's SPI because
 * closing a {@link PgConnection} or a pool waits for the server, which never ends if the server has
 * stopped answering.
 */
final class AbortableConnection {
  private final ConnectionFactory<PgConnectOptions> factory;
  private final Future<PgConnection> connection;

  AbortableConnection(Context context, PgConnectOptions options) {
    factory = PgDriver.INSTANCE.createConnectionFactory(context.owner(), new NetClientOptions());
    connection = factory.connect(context, options).map(socket -> wrap(context, socket));
  }

  Future<PgConnection> connection() {
    return connection;
  }

  /** Sends a termination message if it can, and closes the socket without waiting. */
  Future<Void> abort() {
    connection.onSuccess(PgConnection::close);
    return factory.close();
  }

  private PgConnection wrap(Context context, Connection socket) {
    var wrapped = PgDriver.INSTANCE.wrapConnection((ContextInternal) context, factory, socket);
    socket.init((ConnectionContext) wrapped);
    return PgConnection.cast(wrapped);
  }
}
