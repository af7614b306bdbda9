package dev.tagyard.postgres;

import io.vertx.core.AsyncResult;
import io.vertx.core.Future;
import io.vertx.pgclient.PgConnection;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.Tuple;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** One open connection, and the calls that it has yet to answer. Used only on the context. */
final class PooledConnection {
  private final AbortableConnection abortable;
  private final PgConnection connection;
  private final PrimaryCheck primary;
  private final int generation;
  private final Deque<Call> sent = new ArrayDeque<>();
  private long activeAt = System.nanoTime();

  /** {@code generation} is the primary check's, as it was before the connection was checked. */
  PooledConnection(
      AbortableConnection abortable,
      PgConnection connection,
      PrimaryCheck primary,
      int generation) {
    this.primary = primary;
    this.generation = generation;
    this.abortable = abortable;
    this.connection = connection;
  }

  /** Whether its server may no longer be the primary. */
  boolean isRetired() {
    return generation != primary.generation();
  }

  int load() {
    return sent.size();
  }

  /** Sends at once, behind any calls under way. {@code onAnswer} runs before the caller hears. */
  void send(Call call, Runnable onAnswer) {
    if (sent.isEmpty()) {
      activeAt = System.nanoTime();
    }
    sent.add(call);
    execute(call.statement())
        .onComplete(
            answer -> {
              activeAt = System.nanoTime();
              sent.remove(call);
              if (answer.failed()) {
                primary.observeFailure(answer.cause());
              }
              onAnswer.run();
              deliver(call, answer);
            });
  }

  /** Whether the oldest call has timed out. */
  boolean isStuck(Duration timeout) {
    return !sent.isEmpty() && isQuietFor(timeout.plus(sent.element().statement().extraTime()));
  }

  boolean isIdleFor(Duration time) {
    return sent.isEmpty() && isQuietFor(time);
  }

  /** Aborts the connection. The server may still carry out the calls that this fails. */
  Future<Void> close(Throwable reason) {
    List<Call> unanswered = List.copyOf(sent);
    sent.clear();
    unanswered.forEach(call -> call.failSent(reason));
    return abortable.abort();
  }

  private Future<RowSet<Row>> execute(Statement statement) {
    return statement.parameters().isEmpty()
        ? connection.query(statement.sql()).execute()
        : connection.preparedQuery(statement.sql()).execute(Tuple.wrap(statement.parameters()));
  }

  private static void deliver(Call call, AsyncResult<RowSet<Row>> answer) {
    if (answer.succeeded()) {
      call.reply().complete(answer.result());
    } else {
      call.failSent(answer.cause());
    }
  }

  private boolean isQuietFor(Duration time) {
    return System.nanoTime() - activeAt > time.toNanos();
  }
}
