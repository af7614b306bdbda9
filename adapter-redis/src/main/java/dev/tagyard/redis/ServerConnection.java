package dev.tagyard.redis;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Redis;
import io.vertx.redis.client.RedisConnection;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One pipelined connection to one server, made when it is needed and dropped when the server goes
 * away or stays silent. Every call fails with a {@link Failure}. It is confined to one event loop.
 */
final class ServerConnection {
  /** The timeout is counted in steps, so that one pause of this process does not use it up. */
  private static final int STEPS = 5;

  private static final String NOT_PRIMARY =
      "it is not a primary; the URL must lead to the server that takes writes";

  private final Vertx vertx;
  private final RedisSettings settings;
  private final Address address;
  private final boolean primaryOnly;
  private @Nullable Session session;
  private boolean wasSilent;

  /**
   * Does not connect yet.
   *
   * @param primaryOnly whether to refuse a replica, and any reply of a server that has become one
   */
  ServerConnection(Vertx vertx, RedisSettings settings, Address address, boolean primaryOnly) {
    this.primaryOnly = primaryOnly;
    this.vertx = vertx;
    this.settings = settings;
    this.address = address;
  }

  Future<Response> send(Function<RedisConnection, Future<Response>> exchange) {
    Session current = session;
    if (current == null) {
      current = new Session();
      session = current;
      current.connect();
    }
    return current.send(exchange);
  }

  /** Fails what is waiting. A later call connects again. */
  void drop(String reason) {
    if (session != null) {
      session.end(reason);
    }
  }

  private long stepMillis() {
    return settings.timeout().toMillis() / STEPS;
  }

  /** Each has a client of its own, since closing a client is the one way to close its socket. */
  private final class Session {
    // A call can take two replies: with a redirect, or with a check of the role.
    private final Redis client =
        Redis.createClient(
            vertx, settings.optionsFor(address).setMaxWaitingHandlers(2 * Client.MAX_WAITING));
    private final Promise<RedisConnection> connected = Promise.promise();
    private final Set<Promise<Response>> unanswered = new HashSet<>();
    private @Nullable Future<Void> nextRoleCheck;
    private int silentSteps;
    private boolean ended;

    void connect() {
      watch();
      client
          .connect()
          .compose(
              connection -> {
                connection.exceptionHandler(error -> end(Failure.describe(error)));
                connection.endHandler(unused -> end(Failure.CLOSED));
                return primaryOnly
                    ? requirePrimary(connection).map(connection)
                    : Future.succeededFuture(connection);
              })
          .onFailure(error -> end(whyNotConnected(Failure.of(error))))
          .onSuccess(
              connection -> {
                wasSilent = false;
                silentSteps = 0;
                connected.tryComplete(connection);
              });
    }

    /** A server that wants TLS says nothing to plain text, and hangs up. */
    private String whyNotConnected(Failure failure) {
      boolean hungUp =
          failure.reason().equals(Failure.CLOSED) || failure.reason().contains("reset");
      return failure.reason()
          + (hungUp && !settings.isTls() ? "; if it wants TLS, start the URL with rediss" : "");
    }

    Future<Response> send(Function<RedisConnection, Future<Response>> exchange) {
      return connection()
          .compose(
              connection ->
                  ended
                      ? Future.failedFuture(Failure.notSent(Failure.CLOSED))
                      : track(fromPrimary(connection, exchange.apply(connection))));
    }

    /**
     * A demoted server keeps its connections and answers reads from stale data. So a reply counts
     * only once a later one on the same connection shows a primary.
     */
    private Future<Response> fromPrimary(RedisConnection connection, Future<Response> sent) {
      if (!primaryOnly) {
        return sent;
      }
      Future<Void> check = nextRoleCheck(connection);
      return sent.compose(reply -> check.map(reply));
    }

    /** Requests that are sent together share one check, which is pipelined behind them. */
    private Future<Void> nextRoleCheck(RedisConnection connection) {
      if (nextRoleCheck == null) {
        Promise<Void> check = Promise.promise();
        nextRoleCheck = check.future();
        vertx.runOnContext(
            unused -> {
              nextRoleCheck = null;
              requirePrimary(connection).onComplete(check);
            });
      }
      return nextRoleCheck;
    }

    /**
     * HELLO tells the role to any user, as ROLE and INFO do not. Ending the session makes the next
     * call look the name up again, which may by then lead to the new primary.
     */
    private Future<Void> requirePrimary(RedisConnection connection) {
      return connection
          .send(Request.cmd(Command.HELLO).arg(3))
          .transform(
              hello -> {
                if (hello.succeeded()
                    && Objects.toString(hello.result().get("role")).equals("master")) {
                  return Future.succeededFuture();
                }
                String reason = hello.failed() ? Failure.of(hello.cause()).reason() : NOT_PRIMARY;
                end(reason);
                return Future.failedFuture(Failure.lost(reason));
              });
    }

    /** Once a server has been silent, callers do not each wait a whole timeout for it. */
    private Future<RedisConnection> connection() {
      if (!wasSilent) {
        return connected.future();
      }
      Promise<RedisConnection> brief = Promise.promise();
      connected.future().onComplete(brief::tryComplete, brief::tryFail);
      vertx.setTimer(
          stepMillis(),
          unused -> brief.tryFail(Failure.notSent(Failure.SILENT + ", and is still silent")));
      return brief.future();
    }

    private Future<Response> track(Future<Response> sent) {
      Promise<Response> reply = Promise.promise();
      unanswered.add(reply);
      sent.onComplete(
          result -> {
            silentSteps = 0;
            unanswered.remove(reply);
            if (result.succeeded()) {
              reply.tryComplete(result.result());
            } else {
              reply.tryFail(Failure.of(result.cause()));
            }
          });
      return reply.future();
    }

    private void watch() {
      vertx.setTimer(
          stepMillis(),
          unused -> {
            if (ended) {
              return;
            }
            boolean waiting = !connected.future().isComplete() || !unanswered.isEmpty();
            silentSteps = waiting ? silentSteps + 1 : 0;
            if (silentSteps > STEPS) {
              wasSilent = true;
              end(Failure.SILENT + " within " + settings.timeout());
            } else {
              watch();
            }
          });
    }

    void end(String reason) {
      if (ended) {
        return;
      }
      ended = true;
      session = null;
      connected.tryFail(Failure.notSent(reason));
      List.copyOf(unanswered).forEach(reply -> reply.tryFail(Failure.lost(reason)));
      client.close();
    }
  }
}
