package dev.tagyard.postgres;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a store's connections on the primary. After a failover the URL's name can still lead to the
 * old one, which refuses writes and answers reads from stale data. So each new connection is
 * checked, and a server that turns read-only under open connections retires them all.
 */
final class PrimaryCheck {
  static final Statement ROLE =
      Statement.of(
          "SELECT pg_is_in_recovery() AS is_standby, pg_backend_pid() AS process_id,"
              + " current_setting('transaction_read_only')::boolean AS is_read_only");

  private final AtomicInteger generation = new AtomicInteger();

  /** False while the store has only read through a read-only role, as an export may. */
  private volatile boolean needsWrites;

  PrimaryCheck(boolean needsWrites) {
    this.needsWrites = needsWrites;
  }

  /** A connection that was opened in an earlier generation takes no more calls. */
  int generation() {
    return generation.get();
  }

  /** Why a connection that gave this answer to {@link #ROLE} may not be used, if it may not. */
  @Nullable String refusalOf(Row role) {
    if (role.is("is_standby")) {
      return "it is a standby; the URL must lead to the primary";
    }
    if (!role.is("is_read_only")) {
      needsWrites = true;
      return null;
    }
    return needsWrites ? "it is read-only; the URL must lead to a primary that takes writes" : null;
  }

  /** Takes note of an answer to {@link #ROLE} on an open connection. */
  void observe(List<Row> role) {
    if (refusalOf(role.get(0)) != null) {
      generation.incrementAndGet();
    }
  }

  void observeFailure(Throwable failure) {
    if (failure instanceof ServerError refusal && refusal.isReadOnly()) {
      needsWrites = true;
      generation.incrementAndGet();
    }
  }
}
