package dev.tagyard.postgres;

import dev.tagyard.port.ConnectRetry;
import dev.tagyard.port.EventPublisher;
import dev.tagyard.port.Pace;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreException;
import dev.tagyard.port.TagRepository;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * A store in one schema of a PostgreSQL database, which any number of nodes may share.
 *
 * <p>Its URL is {@code postgresql://user:password@host:5432/database}, with the optional parameters
 * {@code schema} ({@code tagyard} by default), {@code sslmode} and {@code sslrootcert}.
 */
public final class PostgresStore implements Store {
  private static final Pace PACE = new Pace(4_000, Duration.ofMillis(250), Duration.ofSeconds(1));

  /** A number, since the text of a timestamp depends on the session's {@code DateStyle}. */
  private static final Statement CLOCK =
      Statement.of("SELECT (extract(epoch FROM clock_timestamp()) * 1000000)::bigint");

  private final Pools pools;
  private final Wakeups wakeups;
  private final TagRepository repository;
  private final EventPublisher events;
  private final Runnable releaseVertx;
  private final AtomicBoolean closed = new AtomicBoolean();

  private PostgresStore(Connector connector, Runnable releaseVertx) {
    this.releaseVertx = releaseVertx;
    pools = Pools.on(connector);
    wakeups = new Wakeups(connector);
    var statements = new Statements(connector.address());
    repository = new PostgresRepository(pools, statements, wakeups::announce);
    events = new PostgresEventLog(pools, statements, wakeups::subscribe);
  }

  /**
   * Connects, and creates or upgrades the schema. It blocks. The store runs on a thread of its own.
   *
   * @throws StoreException if the URL is wrong, the server cannot be used, or the format is newer
   */
  public static PostgresStore open(String url) {
    requireFreeToBlock();
    var address = Address.parse(url);
    Vertx vertx = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1));
    Runnable release = () -> await(vertx.close());
    try {
      return open(new Connector(vertx, address, Connector.TIMEOUT), release);
    } catch (RuntimeException e) {
      release.run();
      throw e;
    }
  }

  /**
   * As {@link #open(String)}, on an event loop of the host's, which closing the store leaves open.
   *
   * @throws IllegalStateException on an event loop; call it through {@code executeBlocking}
   */
  public static PostgresStore open(Vertx vertx, String url) {
    requireFreeToBlock();
    return open(new Connector(vertx, Address.parse(url), Connector.TIMEOUT), () -> {});
  }

  static PostgresStore open(Connector connector, Runnable releaseVertx) {
    return ConnectRetry.run(
        () -> openOnce(connector, releaseVertx), TimeoutException.class::isInstance);
  }

  private static PostgresStore openOnce(Connector connector, Runnable releaseVertx) {
    var store = new PostgresStore(connector, releaseVertx);
    try {
      new Schema(connector, store.pools.writes()).upgrade(() -> new Transaction(connector));
      store.wakeups.start();
      return store;
    } catch (RuntimeException e) {
      store.disconnect();
      throw e;
    }
  }

  @Override
  public TagRepository repository() {
    return repository;
  }

  @Override
  public EventPublisher events() {
    return events;
  }

  @Override
  public Pace pace() {
    return PACE;
  }

  @Override
  public CompletableFuture<Optional<Instant>> time() {
    return pools
        .read(CLOCK, 1, row -> Instant.EPOCH.plus(row.getLong(0), ChronoUnit.MICROS))
        .thenApply(rows -> Optional.of(rows.get(0)));
  }

  /** Calls that are under way fail. It waits for the connections, except on an event loop. */
  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      disconnect();
      releaseVertx.run();
    }
  }

  private void disconnect() {
    var disconnected = CompletableFuture.allOf(wakeups.close(), pools.close());
    if (!Context.isOnEventLoopThread()) {
      disconnected.join();
    }
  }

  private static void await(Future<Void> closing) {
    if (!Context.isOnEventLoopThread()) {
      closing.toCompletionStage().toCompletableFuture().join();
    }
  }

  private static void requireFreeToBlock() {
    if (Context.isOnEventLoopThread()) {
      throw new IllegalStateException(
          "opening a store blocks, so it cannot run on an event loop; use executeBlocking");
    }
  }
}
