package dev.tagyard.postgres;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * A connection for a transaction of many statements, which may be slow. It blocks. It never
 * reconnects, since the later statements would then run outside the transaction. Closing it rolls
 * back whatever has not been committed.
 */
class Transaction implements AutoCloseable {
  private static final Duration TIME_FOR_A_STATEMENT = Duration.ofHours(6);

  private final ConnectionPool pool;

  Transaction(Connector connector) {
    var connected = new AtomicBoolean();
    pool =
        new ConnectionPool(
            connector,
            new ConnectionPool.Options(
                1,
                1,
                connector.timeout(),
                session -> {
                  session.pin();
                  return connected.getAndSet(true)
                      ? CompletableFuture.failedFuture(new IOException("the connection was lost"))
                      : CompletableFuture.allOf();
                }));
  }

  List<Row> run(String sql, @Nullable Object... parameters) {
    return pool.await(Statement.of(sql, parameters).allowing(TIME_FOR_A_STATEMENT));
  }

  @Override
  public void close() {
    pool.close().join();
  }
}
