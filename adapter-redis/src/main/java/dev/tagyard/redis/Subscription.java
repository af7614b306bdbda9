package dev.tagyard.redis;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.RedisConnection;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.function.Consumer;

/**
 * Subscribes to one channel, on a connection of its own. A cluster sends each message to every
 * node, so when one fails this moves to the next. It is confined to one event loop.
 */
final class Subscription {
  private static final long RENEWAL_MILLIS = 1_000;

  private final Vertx vertx;
  private final RedisSettings settings;
  private final SlotRouter router;
  private final String channel;
  private final Consumer<String> listener;
  private Address node;
  private ServerConnection server;
  private boolean closed;

  Subscription(
      Vertx vertx,
      RedisSettings settings,
      SlotRouter router,
      String channel,
      Consumer<String> listener) {
    this.vertx = vertx;
    this.settings = settings;
    this.router = router;
    this.channel = channel;
    this.listener = listener;
    this.node = settings.seed();
    this.server = new ServerConnection(vertx, settings, node, /* primaryOnly= */ false);
  }

  /**
   * Subscribes, now and every second, which also shows a dead connection. PING would not do: the
   * client loses a reply that a message overtakes.
   */
  Future<Response> renew() {
    if (closed) {
      return Future.failedFuture(Failure.notSent(Failure.CLOSED));
    }
    return server
        .send(this::subscribe)
        .onFailure(
            error -> {
              if (Failure.of(error).isOutage()) {
                switchNode();
              }
            })
        .onComplete(
            unused -> {
              if (!closed) {
                vertx.setTimer(RENEWAL_MILLIS, timer -> renew());
              }
            });
  }

  private Future<Response> subscribe(RedisConnection connection) {
    Promise<Response> confirmed = Promise.promise();
    connection.handler(
        push -> {
          if (push instanceof Throwable refusal) {
            confirmed.tryFail(refusal);
          } else if (push.get(0).toString().equals("message")) {
            listener.accept(push.get(2).toString());
          } else {
            confirmed.tryComplete(push);
          }
        });
    connection.send(Request.cmd(Command.SUBSCRIBE).arg(channel)).onFailure(confirmed::tryFail);
    return confirmed.future();
  }

  private void switchNode() {
    server.drop(Failure.CLOSED);
    node = router.after(node);
    server = new ServerConnection(vertx, settings, node, /* primaryOnly= */ false);
  }

  void close() {
    closed = true;
    server.drop(Failure.CLOSED);
  }
}
