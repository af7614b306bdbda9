package dev.tagyard.postgres;

import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.internal.ContextInternal;
import io.vertx.core.net.NetClientOptions;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.pgclient.PgConnection;
import io.vertx.pgclient.PgException;
import io.vertx.pgclient.SslMode;
import io.vertx.pgclient.spi.PgDriver;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.Tuple;
import io.vertx.sqlclient.spi.connection.Connection;
import io.vertx.sqlclient.spi.connection.ConnectionContext;
import io.vertx.sqlclient.spi.connection.ConnectionFactory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One connection of Vert.x's client. It is built on the driver's SPI because closing a {@link
 * PgConnection} or a pool waits for the server, which never ends if that has stopped answering.
 */
final class VertxSession implements Session {
  private static final String NOT_AUTHORIZED = "28000";

  private final Context context;
  private final Future<PgConnection> connection;
  private ConnectionFactory<PgConnectOptions> factory;
  private boolean aborted;

  /** It may change {@code options}. A copy would not do, since that loses the pooler's setting. */
  VertxSession(Context context, PgConnectOptions options) {
    this.context = context;
    factory = newFactory(context);
    connection =
        (options.getSslMode() == SslMode.PREFER
                ? connectPreferringTls(options)
                : factory.connect(context, options))
            .map(this::wrap);
  }

  /** The connection, once it is open. */
  PgConnection connection() {
    return connection.result();
  }

  @Override
  public CompletableFuture<?> opened() {
    return translate(connection, Function.identity());
  }

  @Override
  public boolean isServedBy(int processId) {
    return connection().processId() == processId;
  }

  @Override
  public CompletableFuture<List<Row>> execute(Statement statement) {
    if (statement.parameters().isEmpty()) {
      return translate(connection().query(statement.sql()).execute(), VertxSession::rows);
    }
    Tuple parameters = Tuple.tuple();
    statement.parameters().forEach(value -> parameters.addValue(withBuffers(value)));
    return translate(
        connection().preparedQuery(statement.sql()).execute(parameters), VertxSession::rows);
  }

  @Override
  public void onNotification(Consumer<String> listener) {
    connection().notificationHandler(notification -> listener.accept(notification.getPayload()));
  }

  @Override
  public void onLoss(Consumer<Throwable> listener) {
    connection().exceptionHandler(cause -> listener.accept(explain(cause)));
    connection()
        .closeHandler(nothing -> listener.accept(new IOException("the connection was lost")));
  }

  /** Sends a termination message if it can, and closes the socket. */
  @Override
  public CompletableFuture<?> abort() {
    aborted = true;
    connection.onSuccess(PgConnection::close);
    return translate(factory.close(), closed -> true);
  }

  /** The driver would leave the declined attempt open, taking up one of the server's places. */
  private Future<Connection> connectPreferringTls(PgConnectOptions options) {
    return factory
        .connect(context, options.setSslMode(SslMode.REQUIRE))
        .recover(
            failure -> {
              if (aborted || !mayWorkWithoutTls(failure)) {
                return Future.failedFuture(failure);
              }
              factory.close();
              factory = newFactory(context);
              return factory.connect(context, options.setSslMode(SslMode.DISABLE));
            });
  }

  /**
   * Of the server's errors, only {@code pg_hba.conf}'s can be about TLS. After another, such as a
   * full server, a second attempt could only expose the password and hide the cause.
   */
  private static boolean mayWorkWithoutTls(Throwable failure) {
    return !(failure instanceof PgException error) || NOT_AUTHORIZED.equals(error.getSqlState());
  }

  private static ConnectionFactory<PgConnectOptions> newFactory(Context context) {
    return PgDriver.INSTANCE.createConnectionFactory(context.owner(), new NetClientOptions());
  }

  private PgConnection wrap(Connection socket) {
    var wrapped = PgDriver.INSTANCE.wrapConnection((ContextInternal) context, factory, socket);
    socket.init((ConnectionContext) wrapped);
    return PgConnection.cast(wrapped);
  }

  private static <T, R> CompletableFuture<R> translate(Future<T> future, Function<T, R> reader) {
    var translated = new CompletableFuture<R>();
    future
        .map(reader)
        .onComplete(
            translated::complete, cause -> translated.completeExceptionally(explain(cause)));
    return translated;
  }

  private static Throwable explain(Throwable failure) {
    if (failure instanceof PgException error) {
      return new ServerError(
          error.getErrorMessage(), error.getSqlState(), error.getSeverity(), error);
    }
    // The driver keeps the reason to itself.
    return "SSL handshake failed".equals(failure.getMessage())
        ? new IOException(Tls.FAILED, failure)
        : failure;
  }

  private static List<Row> rows(RowSet<io.vertx.sqlclient.Row> answer) {
    List<Row> rows = new ArrayList<>(answer.size());
    for (io.vertx.sqlclient.Row row : answer) {
      @Nullable Object[] values = new Object[row.size()];
      for (int i = 0; i < values.length; i++) {
        values[i] = withBytes(row.getValue(i));
      }
      rows.add(new Row(answer.columnsNames(), values));
    }
    return rows;
  }

  private static @Nullable Object withBuffers(@Nullable Object value) {
    if (value instanceof byte[][] array) {
      return Stream.of(array).map(Buffer::buffer).toArray(Buffer[]::new);
    }
    return value instanceof byte[] bytes ? Buffer.buffer(bytes) : value;
  }

  private static @Nullable Object withBytes(@Nullable Object value) {
    if (value instanceof Buffer[] array) {
      return Stream.of(array).map(Buffer::getBytes).toArray(byte[][]::new);
    }
    return value instanceof Buffer buffer ? buffer.getBytes() : value;
  }
}
