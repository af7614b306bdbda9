package dev.tagyard.postgres;

import io.vertx.core.Future;
import io.vertx.pgclient.PgConnection;
import io.vertx.pgclient.PgException;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Keeps a store's connections on the primary. After a failover the URL's name can still lead to the
 * old one, which refuses writes and answers reads from stale data. So each new connection is
 * checked, and a server that turns read-only under open connections retires them all.
 */
final class PrimaryCheck {
  static final Statement ROLE =
      Statement.of(
          "SELECT pg_is_in_recovery() AS is_standby,"
              + " current_setting('transaction_read_only')::boolean AS is_read_only");

  private static final String READ_ONLY_SQL_TRANSACTION = "25006";

  private final AtomicInteger generation = new AtomicInteger();

  /** False while the store has only read through a read-only role, as an export may. */
  private volatile boolean needsWrites;

  /** A connection that was opened in an earlier generation takes no more calls. */
  int generation() {
    return generation.get();
  }

  /** Fails if a new connection may not be used. */
  Future<?> admit(PgConnection connection) {
    return connection
        .query(ROLE.sql())
        .execute()
        .compose(
            role -> isPrimary(role) ? Future.succeededFuture() : Future.failedFuture(why(role)));
  }

  /** Takes note of an answer to {@link #ROLE} on an open connection. */
  void observe(RowSet<Row> role) {
    if (!isPrimary(role)) {
      generation.incrementAndGet();
    }
  }

  void observeFailure(Throwable failure) {
    if (failure instanceof PgException refusal
        && READ_ONLY_SQL_TRANSACTION.equals(refusal.getSqlState())) {
      needsWrites = true;
      generation.incrementAndGet();
    }
  }

  private boolean isPrimary(RowSet<Row> role) {
    Row server = role.iterator().next();
    if (!server.getBoolean("is_read_only")) {
      needsWrites = true;
      return true;
    }
    return !needsWrites && !server.getBoolean("is_standby");
  }

  private static String why(RowSet<Row> role) {
    return role.iterator().next().getBoolean("is_standby")
        ? "it is a standby; the URL must lead to the primary"
        : "it is read-only; the URL must lead to a primary that takes writes";
  }
}
