package dev.tagyard.redis;

import static java.util.Objects.requireNonNull;

import dev.tagyard.port.StoreException;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A thread-safe client, which hands each call to the one event loop that owns the connections. A
 * call that fails does so with a {@link StoreException} around a {@link Failure}.
 */
final class Client implements AutoCloseable {
  /** Calls past this many are refused at once. */
  static final int MAX_WAITING = 32_768;

  private static final String CLOSED = "the store is closed";
  private static final long RELEASE_SECONDS = 10;

  private final Context loop;
  private final RedisSettings settings;
  private final SlotRouter router;
  private final List<Subscription> subscriptions = new ArrayList<>();
  private final Semaphore capacity = new Semaphore(MAX_WAITING);
  private volatile boolean closed;

  private Client(Context loop, RedisSettings settings) {
    this.loop = loop;
    this.settings = settings;
    this.router = new SlotRouter(loop.owner(), settings);
  }

  /** Takes an event loop by deploying onto it, whatever context the caller has. It blocks. */
  static Client start(Vertx vertx, RedisSettings settings) {
    var loop = new CompletableFuture<Context>();
    vertx
        .deployVerticle(context -> Future.succeededFuture(loop.complete(context)))
        .onFailure(loop::completeExceptionally);
    return new Client(await(loop), settings);
  }

  /** Runs a command whose first argument is its only key. */
  CompletableFuture<Response> send(Command command, String key, List<?> arguments) {
    Request request = Request.cmd(command).arg(key);
    arguments.forEach(argument -> request.arg(Bytes.of(argument)));
    return send(key, request);
  }

  /** Sends a request to the server that owns a key. */
  CompletableFuture<Response> send(String key, Request request) {
    return onLoop(() -> router.send(key, request));
  }

  /** Runs a script by its digest, or by its text on a server that does not have it. */
  CompletableFuture<Response> run(Script script, List<String> keys, List<?> arguments) {
    String key = keys.get(0);
    Request byDigest = script.byDigest(keys, arguments);
    return onLoop(
        () ->
            router
                .send(key, byDigest)
                .recover(
                    error ->
                        Failure.of(error).is("NOSCRIPT") && !closed
                            ? router.send(key, script.byText(keys, arguments))
                            : Future.failedFuture(error)));
  }

  /** Reads the clock of the server that owns a key. */
  CompletableFuture<Instant> time(String key) {
    return send(key, Request.cmd(Command.TIME))
        .thenApply(
            reply ->
                Instant.ofEpochSecond(reply.get(0).toLong())
                    .plus(reply.get(1).toLong(), ChronoUnit.MICROS));
  }

  CompletableFuture<Response> sendTo(Address node, Request request) {
    return onLoop(() -> router.sendTo(node, request));
  }

  /** Learns how the keys are spread, and returns the primaries. */
  CompletableFuture<Set<Address>> discover() {
    return onLoop(router::discover);
  }

  /** Subscribes until this is closed, and keeps trying if the first attempt fails. */
  CompletableFuture<Response> subscribe(String channel, Consumer<String> listener) {
    return onLoop(
        () -> {
          var subscription = new Subscription(loop.owner(), settings, router, channel, listener);
          subscriptions.add(subscription);
          return subscription.renew();
        });
  }

  private <T> CompletableFuture<T> onLoop(Supplier<Future<T>> call) {
    if (!capacity.tryAcquire()) {
      return CompletableFuture.failedFuture(
          explain(Failure.notSent(MAX_WAITING + " calls are already waiting for it")));
    }
    var result = new CompletableFuture<T>();
    Consumer<Throwable> fail =
        error -> {
          capacity.release();
          result.completeExceptionally(explain(Failure.of(error)));
        };
    try {
      loop.runOnContext(
          unused ->
              Future.succeededFuture()
                  .compose(
                      ready ->
                          closed ? Future.<T>failedFuture(Failure.notSent(CLOSED)) : call.get())
                  .onComplete(
                      value -> {
                        capacity.release();
                        result.complete(value);
                      },
                      fail::accept));
    } catch (RejectedExecutionException e) {
      fail.accept(Failure.notSent(CLOSED));
    }
    return result;
  }

  private StoreException explain(Failure failure) {
    return new StoreException("Redis at " + settings + " failed: " + failure.reason(), failure);
  }

  @Override
  public void close() {
    closed = true;
    var released = new CompletableFuture<Void>();
    try {
      loop.runOnContext(
          unused -> {
            subscriptions.forEach(Subscription::close);
            router.dropAll(CLOSED);
            loop.owner().undeploy(loop.deploymentID()).onComplete(done -> released.complete(null));
          });
      awaitRelease(released);
    } catch (RejectedExecutionException e) {
      // The host has closed its Vert.x, and the connections with it.
    }
  }

  /** Waits for a call, and throws what it failed with. */
  static <T> T await(CompletableFuture<T> call) {
    try {
      return call.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  /** What a call failed with, however many stages the error has passed through. */
  static Throwable causeOf(Throwable error) {
    return error instanceof CompletionException ? requireNonNull(error.getCause()) : error;
  }

  /** Waits a while for something to close, unless that would block an event loop. */
  static void awaitRelease(CompletionStage<Void> closing) {
    if (!Context.isOnEventLoopThread()) {
      closing
          .toCompletableFuture()
          .orTimeout(RELEASE_SECONDS, TimeUnit.SECONDS)
          .exceptionally(unused -> null)
          .join();
    }
  }

  @Override
  public String toString() {
    return settings.toString();
  }
}
