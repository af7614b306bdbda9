package dev.tagyard.postgres;

import dev.tagyard.port.StoreException;
import io.vertx.core.Future;
import io.vertx.pgclient.PgConnection;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A few connections with a bounded queue of calls, which it opens as they are needed. Unlike the
 * driver's pool, it notices a server that has gone silent, and knows whether a failed call was
 * sent.
 */
final class ConnectionPool {
  static final int MAX_WAITING = 16_384;

  private static final Duration TICK = Duration.ofMillis(200);
  private static final Duration MAX_IDLE = Duration.ofMinutes(2);
  private static final Duration LINGER = Duration.ofSeconds(1);

  /**
   * How a pool uses its connections.
   *
   * @param depth how many calls may be under way on each
   * @param timeout how long a small statement may take
   * @param initializer prepares each new one
   */
  record Options(
      int connections, int depth, Duration timeout, Function<PgConnection, Future<?>> initializer) {
    Options(int connections, int depth, Duration timeout) {
      this(connections, depth, timeout, connection -> Future.succeededFuture());
    }
  }

  private final Connector connector;
  private final Options options;
  private final long ticker;
  private final Deque<Call> waiting = new ArrayDeque<>();
  private final List<PooledConnection> connections = new ArrayList<>();
  private @Nullable AbortableConnection opening;
  private boolean refusedThisTick;
  private boolean serverIsSilent;
  private volatile boolean closed;

  ConnectionPool(Connector connector, Options options) {
    this.connector = connector;
    this.options = options;
    ticker = connector.context().owner().setPeriodic(TICK.toMillis(), id -> onContext(this::tick));
  }

  /** Runs a statement as a transaction of its own. It fails with a {@link StoreException}. */
  CompletableFuture<RowSet<Row>> run(Statement statement) {
    var call = new Call(connector.address(), statement);
    if (closed || !onContext(() -> enqueue(call))) {
      call.failUnsent(storeClosed());
    }
    return call.reply();
  }

  /** As {@link #run}, reading each row. */
  <T> CompletableFuture<List<T>> list(Statement statement, Function<Row, T> reader) {
    return run(statement)
        .thenApply(
            rows -> {
              List<T> records = new ArrayList<>(rows.size());
              rows.forEach(row -> records.add(reader.apply(row)));
              return records;
            });
  }

  /** As {@link #run}, blocking. */
  RowSet<Row> await(Statement statement) {
    try {
      return run(statement).join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof StoreException failure ? failure : e;
    }
  }

  CompletableFuture<Void> close() {
    closed = true;
    connector.context().owner().cancelTimer(ticker);
    var done = new CompletableFuture<Void>();
    boolean started = onContext(() -> disconnect().onComplete(any -> done.complete(null)));
    return done.completeOnTimeout(null, started ? LINGER.toMillis() : 0, TimeUnit.MILLISECONDS);
  }

  private void enqueue(Call call) {
    if (closed) {
      call.failUnsent(storeClosed());
    } else if (waiting.size() >= MAX_WAITING) {
      call.failUnsent(new IllegalStateException(MAX_WAITING + " calls are already waiting"));
    } else {
      waiting.add(call);
      dispatch();
    }
  }

  private void dispatch() {
    dropRetired();
    while (!waiting.isEmpty()) {
      PooledConnection pooled = leastLoaded();
      if (pooled == null || pooled.load() > 0) {
        grow();
      }
      if (pooled == null || pooled.load() >= options.depth() || waiting.isEmpty()) {
        return;
      }
      // Later, so that a connection which failed this call has left the pool by then.
      pooled.send(waiting.remove(), this::dispatchLater);
    }
  }

  /** Calls under way get their answers first, so that no commit's outcome becomes unknown. */
  private void dropRetired() {
    for (int index = connections.size() - 1; index >= 0; index--) {
      PooledConnection pooled = connections.get(index);
      if (pooled.isRetired() && pooled.load() == 0) {
        drop(pooled, new IOException("the server is no longer the primary"));
      }
    }
  }

  private void dispatchLater() {
    if (!waiting.isEmpty()) {
      onContext(this::dispatch);
    }
  }

  private @Nullable PooledConnection leastLoaded() {
    PooledConnection least = null;
    for (PooledConnection pooled : connections) {
      if (!pooled.isRetired() && (least == null || pooled.load() < least.load())) {
        least = pooled;
      }
    }
    return least;
  }

  private void grow() {
    boolean mustWait = refusedThisTick && !connections.isEmpty();
    if (opening != null || connections.size() >= options.connections() || mustWait) {
      return;
    }
    AbortableConnection abortable = connector.connect();
    opening = abortable;
    PrimaryCheck primary = connector.primary();
    int generation = primary.generation();
    abortable
        .connection()
        .compose(connection -> primary.admit(connection).map(connection))
        .compose(connection -> options.initializer().apply(connection).map(connection))
        .timeout(connector.timeout().toMillis(), TimeUnit.MILLISECONDS)
        .onComplete(
            connection ->
                opened(
                    new PooledConnection(abortable, connection, primary, generation), connection),
            cause -> failedToOpen(abortable, cause));
  }

  private void opened(PooledConnection pooled, PgConnection connection) {
    opening = null;
    serverIsSilent = false;
    connections.add(pooled);
    connection.exceptionHandler(cause -> drop(pooled, cause));
    connection.closeHandler(nothing -> drop(pooled, new IOException("the connection was lost")));
    if (closed) {
      disconnect();
    }
    dispatch();
  }

  private void failedToOpen(AbortableConnection abortable, Throwable cause) {
    opening = null;
    refusedThisTick = true;
    serverIsSilent = cause instanceof TimeoutException;
    abortable.abort();
    if (connections.isEmpty()) {
      failWaiting(serverIsSilent ? noAnswer() : cause);
    }
  }

  private void drop(PooledConnection pooled, Throwable reason) {
    if (connections.remove(pooled)) {
      pooled.close(reason);
      dispatchLater();
    }
  }

  private void tick() {
    refusedThisTick = false;
    // If one connection has stopped answering, the idle ones have probably stopped too.
    boolean anyStuck = connections.stream().anyMatch(pooled -> pooled.isStuck(options.timeout()));
    for (PooledConnection pooled : List.copyOf(connections)) {
      if (pooled.isStuck(options.timeout())
          || pooled.isIdleFor(anyStuck ? Duration.ZERO : MAX_IDLE)) {
        drop(pooled, noAnswer());
      }
    }
    Duration maxWait = serverIsSilent && connections.isEmpty() ? TICK : connector.timeout();
    while (!waiting.isEmpty() && waiting.element().isOlderThan(maxWait)) {
      waiting
          .remove()
          .failUnsent(
              connections.isEmpty()
                  ? noAnswer()
                  : new TimeoutException("every connection is busy"));
    }
    dispatch();
  }

  private Future<?> disconnect() {
    failWaiting(storeClosed());
    if (opening != null) {
      opening.abort();
    }
    List<PooledConnection> open = List.copyOf(connections);
    connections.clear();
    return Future.join(open.stream().map(pooled -> pooled.close(storeClosed())).toList());
  }

  private void failWaiting(Throwable cause) {
    while (!waiting.isEmpty()) {
      waiting.remove().failUnsent(cause);
    }
  }

  /** Returns false if the host has closed its Vert.x. */
  private boolean onContext(Runnable task) {
    try {
      connector.context().runOnContext(nothing -> task.run());
      return true;
    } catch (RejectedExecutionException e) {
      return false;
    }
  }

  private static Exception noAnswer() {
    return new TimeoutException("the server did not answer in time");
  }

  private static Exception storeClosed() {
    return new IllegalStateException("the store is closed");
  }
}
