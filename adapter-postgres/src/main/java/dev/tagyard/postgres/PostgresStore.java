package dev.tagyard.postgres;

import dev.tagyard.domain.Text;
import dev.tagyard.port.ConnectRetry;
import dev.tagyard.port.EventPublisher;
import dev.tagyard.port.Pace;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreException;
import dev.tagyard.port.TagRepository;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.sql.DataSource;

/**
 * A store in one schema of a PostgreSQL database, which any number of nodes may share. Open it on a
 * URL, on the host's {@link DataSource}, or with {@code VertxPostgres} on the host's Vert.x.
 */
public final class PostgresStore implements Store {
  /** Leaves some of a pool of 10, the usual default, to its owner. */
  private static final int DEFAULT_BORROWED = 8;

  private static final Pace WOKEN = new Pace(4_000, Duration.ofMillis(250), Duration.ofSeconds(1));
  private static final Pace POLLING =
      new Pace(WOKEN.commitBudget(), WOKEN.duePoll(), Duration.ofMillis(250));

  /** A number, since the text of a timestamp depends on the session's {@code DateStyle}. */
  private static final Statement CLOCK =
      Statement.of("SELECT (extract(epoch FROM clock_timestamp()) * 1000000)::bigint");

  private final Connector connector;
  private final Pools pools;
  private final Wakeups wakeups;
  private final TagRepository repository;
  private final EventPublisher events;
  private final AtomicBoolean closed = new AtomicBoolean();

  private PostgresStore(Connector connector, Wakeups wakeups, int connections) {
    this.connector = connector;
    this.wakeups = wakeups;
    pools = Pools.on(connector, connections);
    var statements = new Statements(connector.address());
    repository = new PostgresRepository(pools, statements, wakeups::announce);
    events = new PostgresEventLog(pools, statements, wakeups::subscribe);
  }

  /**
   * Connects through JDBC, and creates or upgrades the schema. It blocks. The store has its own
   * connections and threads.
   *
   * @param url such as {@code postgresql://user:password@host:5432/database?schema=tagyard}
   * @throws StoreException if the URL is wrong, the server cannot be used, or the format is newer
   */
  public static PostgresStore open(String url) {
    PostgresUrl parsed = PostgresUrl.parse(url);
    var driver = new JdbcDriver(new OwnConnections(parsed), parsed.poolSize());
    return open(new Connector(driver, parsed, Connector.TIMEOUT), parsed.poolSize());
  }

  /** As {@link #open(DataSource, String)}, in the schema {@code tagyard}. */
  public static PostgresStore open(DataSource pool) {
    return open(pool, Address.DEFAULT_SCHEMA);
  }

  /** As {@link #open(DataSource, String, int)}, with up to 8 connections at once. */
  public static PostgresStore open(DataSource pool, String schema) {
    return open(pool, schema, DEFAULT_BORROWED);
  }

  /**
   * Creates or upgrades the schema through the host's pool, which closing the store leaves open. It
   * blocks. Each statement borrows a connection, commits, and gives it back as it was. None joins a
   * transaction of the host's.
   *
   * @param connections how many to borrow at once, from 4 to 500
   * @throws StoreException if an argument is wrong, the server cannot be used, or the format is
   *     newer
   */
  public static PostgresStore open(DataSource pool, String schema, int connections) {
    if (!Address.isSchema(schema)) {
      throw new StoreException(Text.quote(schema) + " is an " + Address.INVALID_SCHEMA);
    }
    if (connections < Pools.MIN_SIZE || connections > Pools.MAX_SIZE) {
      throw new StoreException(
          "a store borrows from %d to %d connections, not %d"
              .formatted(Pools.MIN_SIZE, Pools.MAX_SIZE, connections));
    }
    return open(borrowing(pool, schema, connections, Connector.TIMEOUT), connections);
  }

  static Connector borrowing(DataSource pool, String schema, int connections, Duration timeout) {
    var driver = new JdbcDriver((host, throughPooler) -> pool.getConnection(), connections);
    return new Connector(driver, new Address("the DataSource", schema), timeout);
  }

  /** The store owns the connector's driver. */
  static PostgresStore open(Connector connector, int connections) {
    try {
      return ConnectRetry.run(
          () -> openOnce(connector, connections), TimeoutException.class::isInstance);
    } catch (RuntimeException e) {
      connector.driver().close();
      throw e;
    }
  }

  /** The first connection shows whether there is a pooler, on which the pools' sizes depend. */
  private static PostgresStore openOnce(Connector connector, int connections) {
    var wakeups = new Wakeups(connector);
    try {
      new Schema(connector, wakeups.pool()).upgrade(() -> new Transaction(connector));
    } catch (RuntimeException e) {
      wakeups.close().join();
      throw e;
    }
    wakeups.start();
    return new PostgresStore(connector, wakeups, connections);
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
    return connector.mayListen() ? WOKEN : POLLING;
  }

  @Override
  public CompletableFuture<Optional<Instant>> time() {
    return pools
        .read(CLOCK, 1, row -> Instant.EPOCH.plus(row.first(Long.class), ChronoUnit.MICROS))
        .thenApply(rows -> Optional.of(rows.get(0)));
  }

  /**
   * Calls that are under way fail. It waits up to a second for the connections, except on the
   * store's own thread, or on an event loop if {@code VertxPostgres} opened it.
   */
  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      Driver driver = connector.driver();
      var disconnected =
          CompletableFuture.allOf(wakeups.close(), pools.close()).thenRun(driver::close);
      if (driver.mayBlock()) {
        disconnected.join();
      }
    }
  }
}
