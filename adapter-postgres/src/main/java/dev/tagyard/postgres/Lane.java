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
 * A bounded queue of calls before a few connections, which it opens as they are needed. Unlike the
 * driver's pool, it notices a server that has gone silent, and knows whether a failed call was
 * sent.
 */
final class Lane {
  static final int MAX_WAITING = 16_384;

  private static final Duration TICK = Duration.ofMillis(200);
  private static final Duration MAX_IDLE = Duration.ofMinutes(2);
  private static final Duration LINGER = Duration.ofSeconds(1);

  /**
   * How a lane uses its connections.
   *
   * @param depth how many calls may be under way on each
   * @param patience how long a small statement may take
   * @param greeting prepares each new one
   */
  record Shape(
      int connections, int depth, Duration patience, Function<PgConnection, Future<?>> greeting) {
    Shape(int connections, int depth, Duration patience) {
      this(connections, depth, patience, connection -> Future.succeededFuture());
    }
  }

  private final Connector connector;
  private final Shape shape;
  private final long ticker;
  private final Deque<Call> waiting = new ArrayDeque<>();
  private final List<Link> links = new ArrayList<>();
  private @Nullable Wire opening;
  private boolean refusedThisTick;
  private boolean serverIsSilent;
  private volatile boolean closed;

  Lane(Connector connector, Shape shape) {
    this.connector = connector;
    this.shape = shape;
    ticker = connector.context().owner().setPeriodic(TICK.toMillis(), id -> onContext(this::tick));
  }

  /** Runs a statement as a transaction of its own. It fails with a {@link StoreException}. */
  CompletableFuture<RowSet<Row>> run(Statement statement) {
    var call = new Call(connector.address(), statement);
    if (closed || !onContext(() -> enqueue(call))) {
      call.failUnsent(closure());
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
      call.failUnsent(closure());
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
      Link link = leastLoaded();
      if (link == null || link.load() > 0) {
        grow();
      }
      if (link == null || link.load() >= shape.depth() || waiting.isEmpty()) {
        return;
      }
      // Later, so that a connection which failed this call has left the lane by then.
      link.send(waiting.remove(), this::dispatchLater);
    }
  }

  /** Calls under way get their answers first, so that no commit's outcome becomes unknown. */
  private void dropRetired() {
    for (int index = links.size() - 1; index >= 0; index--) {
      Link link = links.get(index);
      if (link.isRetired() && link.load() == 0) {
        drop(link, new IOException("the server is no longer the primary"));
      }
    }
  }

  private void dispatchLater() {
    if (!waiting.isEmpty()) {
      onContext(this::dispatch);
    }
  }

  private @Nullable Link leastLoaded() {
    Link least = null;
    for (Link link : links) {
      if (!link.isRetired() && (least == null || link.load() < least.load())) {
        least = link;
      }
    }
    return least;
  }

  private void grow() {
    boolean mustRest = refusedThisTick && !links.isEmpty();
    if (opening != null || links.size() >= shape.connections() || mustRest) {
      return;
    }
    Wire wire = connector.connect();
    opening = wire;
    PrimaryCheck primary = connector.primary();
    int generation = primary.generation();
    wire.connection()
        .compose(connection -> primary.admit(connection).map(connection))
        .compose(connection -> shape.greeting().apply(connection).map(connection))
        .timeout(connector.patience().toMillis(), TimeUnit.MILLISECONDS)
        .onComplete(
            connection -> opened(new Link(wire, connection, primary, generation), connection),
            cause -> failedToOpen(wire, cause));
  }

  private void opened(Link link, PgConnection connection) {
    opening = null;
    serverIsSilent = false;
    links.add(link);
    connection.exceptionHandler(cause -> drop(link, cause));
    connection.closeHandler(nothing -> drop(link, new IOException("the connection was lost")));
    if (closed) {
      disconnect();
    }
    dispatch();
  }

  private void failedToOpen(Wire wire, Throwable cause) {
    opening = null;
    refusedThisTick = true;
    serverIsSilent = cause instanceof TimeoutException;
    wire.cut();
    if (links.isEmpty()) {
      failWaiting(serverIsSilent ? silence() : cause);
    }
  }

  private void drop(Link link, Throwable reason) {
    if (links.remove(link)) {
      link.close(reason);
      dispatchLater();
    }
  }

  private void tick() {
    refusedThisTick = false;
    // What silenced one connection has probably silenced the idle ones too.
    boolean anyStuck = links.stream().anyMatch(link -> link.isStuck(shape.patience()));
    for (Link link : List.copyOf(links)) {
      if (link.isStuck(shape.patience()) || link.isIdleFor(anyStuck ? Duration.ZERO : MAX_IDLE)) {
        drop(link, silence());
      }
    }
    Duration turn = serverIsSilent && links.isEmpty() ? TICK : connector.patience();
    while (!waiting.isEmpty() && waiting.element().isOlderThan(turn)) {
      waiting
          .remove()
          .failUnsent(
              links.isEmpty() ? silence() : new TimeoutException("every connection is busy"));
    }
    dispatch();
  }

  private Future<?> disconnect() {
    failWaiting(closure());
    if (opening != null) {
      opening.cut();
    }
    List<Link> open = List.copyOf(links);
    links.clear();
    return Future.join(open.stream().map(link -> link.close(closure())).toList());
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

  private static Exception silence() {
    return new TimeoutException("the server did not answer in time");
  }

  private static Exception closure() {
    return new IllegalStateException("the store is closed");
  }
}
