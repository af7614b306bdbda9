package dev.tagyard.postgres;

import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * A store's connections, kept apart so that slow work never stands in front of quick work.
 *
 * @param smallReads pipelined deeply, since they take no lock and little time
 * @param writes one at a time on each connection, since any may wait for a lock or the disk
 */
record Lanes(Lane smallReads, Lane largeReads, Lane writes) {
  private static final int SMALL_READ_ROWS = 128;

  static Lanes on(Connector connector) {
    Duration patience = connector.patience();
    return new Lanes(
        new Lane(connector, new Lane.Shape(2, 128, patience)),
        new Lane(connector, new Lane.Shape(4, 8, patience)),
        // Longer than a wait for a lock, which the server ends with a clear refusal.
        new Lane(connector, new Lane.Shape(8, 1, patience.multipliedBy(2))));
  }

  /** Reads at most {@code rows} records. */
  <T> CompletableFuture<List<T>> read(Statement statement, int rows, Function<Row, T> reader) {
    Lane lane = rows <= SMALL_READ_ROWS ? smallReads : largeReads;
    return lane.list(statement.touching(rows), reader);
  }

  /** Returns how many rows the statement changed or returned. */
  CompletableFuture<Integer> write(Statement statement) {
    return writes.run(statement).thenApply(RowSet::rowCount);
  }

  CompletableFuture<Void> close() {
    return CompletableFuture.allOf(smallReads.close(), largeReads.close(), writes.close());
  }
}
