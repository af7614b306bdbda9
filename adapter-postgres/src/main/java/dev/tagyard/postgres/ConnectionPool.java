package dev.tagyard.postgres;

import dev.tagyard.port.StoreException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A few connections with a bounded queue of calls, which it opens as they are needed. Unlike a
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
   * @param depth how many calls may be under way on each, where they can be pipelined
   * @param timeout how long a small statement may take
   * @param initializer prepares each new one
   */
  record Options(
      int connections,
      int depth,
      Duration timeout,
      Function<Session, CompletableFuture<?>> initializer) {
    Options(int connections, int depth, Duration timeout) {
      this(connections, depth, timeout, session -> CompletableFuture.allOf());
    }
  }

  private final Connector connector;
  private final Options options;
  private final Runnable stopTicking;
  private final Deque<Call> waiting = new ArrayDeque<>();
  private final List<PooledConnection> connections = new ArrayList<>();
  private @Nullable Opening opening;
  private boolean refusedThisTick;
  private boolean serverIsSilent;
  private volatile boolean closed;

  ConnectionPool(Connector connector, Options options) {
    this.connector = connector;
    this.options = options;
    stopTicking = connector.driver().repeat(TICK, this::tick);
  }

  /** Runs a statement as a transaction of its own. It fails with a {@link StoreException}. */
  CompletableFuture<List<Row>> run(Statement statement) {
    var call = new Call(connector.address(), statement);
    if (closed || !connector.driver().execute(() -> enqueue(call))) {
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
  List<Row> await(Statement statement) {
    try {
      return run(statement).join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof StoreException failure ? failure : e;
    }
  }

  CompletableFuture<Void> close() {
    closed = true;
    stopTicking.run();
    var done = new CompletableFuture<Void>();
    boolean started =
        connector
            .driver()
            .execute(() -> disconnect().whenComplete((any, failure) -> done.complete(null)));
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
    int depth = connector.pipelines() ? options.depth() : 1;
    while (!waiting.isEmpty()) {
      PooledConnection pooled = leastLoaded();
      if (pooled == null || pooled.load() > 0) {
        grow();
      }
      if (pooled == null || pooled.load() >= depth || waiting.isEmpty()) {
        return;
      }
      // Later, so that a connection which failed this call has left the pool by then.
      pooled.send(waiting.remove(), this::dispatchLater, waiting::addFirst);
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
      connector.driver().execute(this::dispatch);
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
    int generation = connector.primary().generation();
    opening = new Opening(connector, options.initializer());
    opening
        .start()
        .whenComplete(
            (session, failure) -> {
              opening = null;
              if (failure == null) {
                opened(session, generation);
              } else {
                failedToOpen(failure);
              }
            });
  }

  private void opened(Session session, int generation) {
    var pooled = new PooledConnection(session, connector.primary(), generation);
    serverIsSilent = false;
    connections.add(pooled);
    session.onLoss(cause -> drop(pooled, cause));
    if (closed) {
      disconnect();
    }
    dispatch();
  }

  private void failedToOpen(Throwable cause) {
    refusedThisTick = true;
    serverIsSilent = cause instanceof TimeoutException;
    if (connections.isEmpty()) {
      failWaiting(cause);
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
    if (opening != null) {
      opening.checkTime();
    }
    // If one connection has stopped answering, the idle ones have probably stopped too.
    boolean anyStuck = connections.stream().anyMatch(pooled -> pooled.isStuck(options.timeout()));
    for (PooledConnection pooled : List.copyOf(connections)) {
      if (pooled.isStuck(options.timeout())
          || pooled.isIdleFor(anyStuck ? Duration.ZERO : MAX_IDLE)) {
        drop(pooled, Call.noAnswer());
      }
    }
    Duration maxWait = maxWait();
    while (!waiting.isEmpty() && waiting.element().isOlderThan(maxWait)) {
      waiting
          .remove()
          .failUnsent(
              connections.isEmpty()
                  ? Call.noAnswer()
                  : new TimeoutException("every connection is busy"));
    }
    dispatch();
  }

  /** With no connection, a call waits for the opening, whose failure says more than a time-out. */
  private Duration maxWait() {
    if (!connections.isEmpty()) {
      return connector.timeout();
    }
    return serverIsSilent
        ? TICK
        : connector.connectTimeout().plus(TICK).multipliedBy(connector.hosts().size());
  }

  private CompletableFuture<?> disconnect() {
    failWaiting(storeClosed());
    List<CompletableFuture<?>> ending = new ArrayList<>();
    if (opening != null) {
      ending.add(opening.abort());
    }
    List<PooledConnection> open = List.copyOf(connections);
    connections.clear();
    open.forEach(pooled -> ending.add(pooled.close(storeClosed())));
    return CompletableFuture.allOf(ending.toArray(CompletableFuture<?>[]::new));
  }

  private void failWaiting(Throwable cause) {
    while (!waiting.isEmpty()) {
      waiting.remove().failUnsent(cause);
    }
  }

  private static Exception storeClosed() {
    return new IllegalStateException("the store is closed");
  }
}
