package dev.tagyard.postgres;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * A store's connections, kept apart so that slow work never stands in front of quick work.
 *
 * @param smallReads pipelined deeply where that is possible, since they take no lock and little
 *     time
 * @param writes one at a time on each connection, since any may wait for a lock or the disk
 */
record Pools(ConnectionPool smallReads, ConnectionPool largeReads, ConnectionPool writes) {
  /** One connection for each of these pools, and one for wake-ups. */
  static final int MIN_SIZE = 4;

  static final int DEFAULT_SIZE = 15;
  static final int MAX_SIZE = 500;

  private static final int SMALL_READ_ROWS = 128;
  private static final int MAX_ATTEMPTS = 100;

  /** Shares out {@code size} connections, less the one for wake-ups. */
  static Pools on(Connector connector, int size) {
    int shared = size - 1;
    int small = Math.max(1, connector.pipelines() ? shared / 7 : shared * 2 / 5);
    int large = Math.max(1, connector.pipelines() ? shared * 2 / 7 : shared / 4);
    Duration timeout = connector.timeout();
    return new Pools(
        new ConnectionPool(connector, new ConnectionPool.Options(small, 128, timeout)),
        new ConnectionPool(connector, new ConnectionPool.Options(large, 8, timeout)),
        // Longer than a wait for a lock, which the server ends with a clear refusal.
        new ConnectionPool(
            connector,
            new ConnectionPool.Options(shared - small - large, 1, timeout.multipliedBy(2))));
  }

  /** Reads at most {@code rows} records. */
  <T> CompletableFuture<List<T>> read(Statement statement, int rows, Function<Row, T> reader) {
    ConnectionPool pool = rows <= SMALL_READ_ROWS ? smallReads : largeReads;
    return run(pool, statement.touching(rows), reader, MAX_ATTEMPTS);
  }

  <T> CompletableFuture<List<T>> write(Statement statement, Function<Row, T> reader) {
    return run(writes, statement, reader, MAX_ATTEMPTS);
  }

  CompletableFuture<Void> write(Statement statement) {
    return write(statement, row -> row).thenAccept(rows -> {});
  }

  /** Runs a write that returns one boolean. */
  CompletableFuture<Boolean> attempt(Statement statement) {
    return write(statement, row -> row.first(Boolean.class)).thenApply(rows -> rows.get(0));
  }

  CompletableFuture<Void> close() {
    return CompletableFuture.allOf(smallReads.close(), largeReads.close(), writes.close());
  }

  /**
   * Where the default isolation level is above read committed, the server rolls back the loser of a
   * race. That statement is run again, and then sees what the winner wrote.
   */
  private static <T> CompletableFuture<List<T>> run(
      ConnectionPool pool, Statement statement, Function<Row, T> reader, int attempts) {
    return pool.list(statement, reader)
        .exceptionallyCompose(
            failure ->
                attempts > 1 && Call.lostRace(failure)
                    ? run(pool, statement, reader, attempts - 1)
                    : CompletableFuture.failedFuture(failure));
  }
}
