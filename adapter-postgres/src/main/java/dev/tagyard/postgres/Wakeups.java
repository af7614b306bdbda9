package dev.tagyard.postgres;

import dev.tagyard.domain.TenantId;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Tells every node whose log has grown, on a channel named after the schema. {@code NOTIFY} holds a
 * cluster-wide lock until its transaction ends, so it is sent after commits, and for many at once.
 * A node that may not listen still sends.
 */
final class Wakeups {
  private static final System.Logger LOG = System.getLogger(Wakeups.class.getName());
  private static final Executor AFTER_A_PAUSE =
      CompletableFuture.delayedExecutor(20, TimeUnit.MILLISECONDS, Runnable::run);
  private static final Duration HEARTBEAT = Duration.ofSeconds(1);
  private static final String NOTIFY = "SELECT pg_notify($1, unnest($2::text[]))";

  private final Connector connector;
  private final String channel;
  private final ConnectionPool pool;
  private final List<Consumer<TenantId>> listeners = new CopyOnWriteArrayList<>();
  private final Set<String> grown = new HashSet<>();
  private boolean sending;
  private volatile Runnable stopHeartbeat = () -> {};

  Wakeups(Connector connector) {
    this.connector = connector;
    channel = connector.address().schema();
    pool =
        new ConnectionPool(
            connector, new ConnectionPool.Options(1, 1, connector.timeout(), this::listen));
  }

  /** Its connection, which is listening once it has answered. */
  ConnectionPool pool() {
    return pool;
  }

  /**
   * The heartbeat makes the pool replace a lost connection, and shows an idle store that its server
   * has turned read-only.
   */
  void start() {
    stopHeartbeat =
        connector
            .driver()
            .repeat(
                HEARTBEAT,
                () -> pool.run(PrimaryCheck.ROLE).thenAccept(connector.primary()::observe));
  }

  void subscribe(Consumer<TenantId> listener) {
    listeners.add(listener);
  }

  synchronized void announce(TenantId tenant) {
    grown.add(tenant.value());
    if (!sending) {
      send();
    }
  }

  CompletableFuture<Void> close() {
    listeners.clear();
    stopHeartbeat.run();
    return pool.close();
  }

  /** What fails to be sent is dropped: followers also poll. */
  private synchronized void send() {
    sending = !grown.isEmpty();
    if (sending) {
      var notify = Statement.of(NOTIFY, channel, grown.toArray(String[]::new));
      grown.clear();
      pool.run(notify).whenCompleteAsync((rows, failure) -> send(), AFTER_A_PAUSE);
    }
  }

  private CompletableFuture<?> listen(Session session) {
    if (!connector.mayListen()) {
      return CompletableFuture.allOf();
    }
    session.onNotification(this::wake);
    return session.execute(Statement.of("LISTEN \"" + channel + '"'));
  }

  private void wake(String tenant) {
    for (Consumer<TenantId> listener : listeners) {
      try {
        listener.accept(new TenantId(tenant));
      } catch (RuntimeException e) {
        LOG.log(System.Logger.Level.WARNING, "a wake-up could not be delivered", e);
      }
    }
  }
}
