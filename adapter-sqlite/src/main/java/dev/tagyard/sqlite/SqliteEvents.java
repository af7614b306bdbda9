package dev.tagyard.sqlite;

import dev.tagyard.domain.TenantId;
import dev.tagyard.port.EventPublisher;
import dev.tagyard.port.LogPage;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** The log. Only this store's own commits wake its listeners; polling finds other processes'. */
final class SqliteEvents implements EventPublisher {
  private static final System.Logger LOG = System.getLogger(SqliteEvents.class.getName());

  private final Database database;
  private final List<Consumer<TenantId>> listeners = new CopyOnWriteArrayList<>();

  SqliteEvents(Database database) {
    this.database = database;
  }

  @Override
  public CompletableFuture<LogPage> read(TenantId tenant, long after, int limit) {
    return database.read(
        session -> {
          long floor = floor(session, tenant);
          String next = "sequence > ? ORDER BY sequence LIMIT ? + 0";
          return new LogPage(
              floor, Tables.EVENTS.where(session, tenant, next, Math.max(after, floor), limit));
        });
  }

  /** Drops the events in steps, so that other writes get their turns. */
  @Override
  public CompletableFuture<Void> trim(TenantId tenant, long through) {
    return database
        .write(
            session -> {
              raiseFloor(session, tenant, through);
              return dropSomeBelowFloor(session, tenant);
            })
        .thenCompose(
            dropped ->
                dropped < Purge.ROWS_PER_STEP
                    ? CompletableFuture.completedFuture(null)
                    : trim(tenant, 0));
  }

  @Override
  public void onGrowth(Consumer<TenantId> listener) {
    listeners.add(listener);
  }

  /** A listener that throws must not make a commit look as if it had failed. */
  void announce(TenantId tenant) {
    for (Consumer<TenantId> listener : listeners) {
      try {
        listener.accept(tenant);
      } catch (RuntimeException e) {
        LOG.log(System.Logger.Level.WARNING, "a listener to the log failed", e);
      }
    }
  }

  static void raiseFloor(Session session, TenantId tenant, long through) throws SQLException {
    session.update(
        """
        INSERT INTO log_floors (tenant, floor) SELECT tenant, min(?, sequence) FROM heads WHERE tenant = ?
        ON CONFLICT DO UPDATE SET floor = max(floor, excluded.floor)
        """,
        through,
        tenant.value());
  }

  private static long floor(Session session, TenantId tenant) throws SQLException {
    return session.number(
        "SELECT coalesce(max(floor), 0) FROM log_floors WHERE tenant = ?", tenant.value());
  }

  private static int dropSomeBelowFloor(Session session, TenantId tenant) throws SQLException {
    return session.update(
        """
        DELETE FROM events WHERE rowid IN
          (SELECT rowid FROM events WHERE tenant = ? AND sequence <= ? LIMIT ?)
        """,
        tenant.value(),
        floor(session, tenant),
        Purge.ROWS_PER_STEP);
  }
}
