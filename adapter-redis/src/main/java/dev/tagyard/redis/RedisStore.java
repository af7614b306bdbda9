package dev.tagyard.redis;

import dev.tagyard.port.ConnectRetry;
import dev.tagyard.port.EventPublisher;
import dev.tagyard.port.Pace;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreException;
import dev.tagyard.port.TagRepository;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * A store on Redis 7 or Valkey: one server, or a cluster.
 *
 * <p>Its URL is {@code redis://user:password@host:6379/0}, where only the host is needed. The
 * scheme {@code rediss} adds TLS, and {@code +cluster} after either names one node of a cluster.
 * The parameters are {@code prefix} (of every key), {@code ca} (a PEM file of authorities to
 * trust), {@code timeout} (how long a server may stay silent) and {@code durability=none} (accepts
 * a server that keeps no append-only file or may evict keys, which is otherwise refused).
 */
public final class RedisStore implements Store {
  /** The URL schemes that this store opens. */
  public static final List<String> SCHEMES = RedisSettings.SCHEMES;

  /** A script stops its whole server, so a commit is kept to tens of milliseconds. */
  private static final Pace PACE = new Pace(4_000, Duration.ofMillis(250), Duration.ofSeconds(1));

  private final Keys keys;
  private final Client client;
  private final RedisRepository repository;
  private final RedisLog log;
  private final Runnable releaseVertx;
  private final AtomicBoolean closed = new AtomicBoolean();

  private RedisStore(Vertx vertx, RedisSettings settings, Runnable releaseVertx) {
    this.keys = new Keys(settings.prefix());
    this.client = Client.start(vertx, settings);
    this.repository = new RedisRepository(client, keys);
    this.log = new RedisLog(client, keys);
    this.releaseVertx = releaseVertx;
    try {
      ServerCheck.run(client, settings);
      Migrations.RELEASED.run(client, keys);
      log.listen();
    } catch (RuntimeException e) {
      client.close();
      throw e;
    }
  }

  /**
   * Connects, on an event loop of its own that closing ends. It blocks.
   *
   * @throws StoreException if the URL is wrong, or the server cannot be used
   */
  public static RedisStore open(String url) {
    requireMayBlock();
    RedisSettings settings = RedisSettings.parse(url);
    Vertx own = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1));
    Runnable release = () -> Client.awaitRelease(own.close().toCompletionStage());
    try {
      return connect(own, settings, release);
    } catch (RuntimeException e) {
      release.run();
      throw e;
    }
  }

  /**
   * Connects on the host's Vert.x, which closing leaves running. It blocks.
   *
   * @throws StoreException if the URL is wrong, or the server cannot be used
   * @throws IllegalStateException if it is called on an event loop
   */
  public static RedisStore open(Vertx vertx, String url) {
    requireMayBlock();
    return connect(vertx, RedisSettings.parse(url), () -> {});
  }

  private static RedisStore connect(Vertx vertx, RedisSettings settings, Runnable releaseVertx) {
    return ConnectRetry.run(
        () -> new RedisStore(vertx, settings, releaseVertx), Failure::isSilence);
  }

  private static void requireMayBlock() {
    if (Context.isOnEventLoopThread()) {
      throw new IllegalStateException(
          "opening a store blocks, so it cannot be done on an event loop; use executeBlocking");
    }
  }

  @Override
  public TagRepository repository() {
    return repository;
  }

  @Override
  public EventPublisher events() {
    return log;
  }

  @Override
  public Pace pace() {
    return PACE;
  }

  @Override
  public CompletableFuture<Optional<Instant>> time() {
    return client.time(keys.format()).thenApply(Optional::of);
  }

  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      client.close();
      releaseVertx.run();
    }
  }
}
