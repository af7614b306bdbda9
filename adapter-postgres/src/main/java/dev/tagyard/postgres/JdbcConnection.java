package dev.tagyard.postgres;

import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * The connection that a session has just now, if it has one. A borrowed one is in auto-commit mode
 * while it is held, and goes back as it came. Only {@link #end} and {@link #cut} may be called from
 * another thread than the session's.
 */
final class JdbcConnection {
  private static final System.Logger LOG = System.getLogger(JdbcConnection.class.getName());

  interface Opener {
    Connection open() throws SQLException;
  }

  private final Opener opener;
  private final boolean isBorrowed;
  private @Nullable Connection held;
  private @Nullable Thread waiter;
  private boolean hadAutoCommit = true;
  private volatile boolean ended;

  JdbcConnection(Opener opener, boolean isBorrowed) {
    this.opener = opener;
    this.isBorrowed = isBorrowed;
  }

  boolean isBorrowed() {
    return isBorrowed;
  }

  boolean hasEnded() {
    return ended;
  }

  /** Blocks to get one, if none is held. */
  Connection get() throws SQLException {
    synchronized (this) {
      if (held != null) {
        return held;
      }
      if (ended) {
        throw new SQLException("the session has ended");
      }
      waiter = Thread.currentThread();
    }
    Connection connection = null;
    try {
      connection = opener.open();
    } finally {
      synchronized (this) {
        held = connection;
        waiter = null;
        // An interruption was meant for the wait alone.
        Thread.interrupted();
      }
    }
    hadAutoCommit = connection.getAutoCommit();
    if (!hadAutoCommit) {
      connection.setAutoCommit(true);
    }
    return connection;
  }

  /** Closes the connection, or gives it back. */
  void release(boolean mayBeInTransaction) {
    Connection connection;
    synchronized (this) {
      connection = held;
    }
    if (connection == null) {
      return;
    }
    try (connection) {
      try {
        if (isBorrowed && !connection.isClosed()) {
          restore(connection, mayBeInTransaction);
        }
      } catch (SQLException e) {
        // Its state is unknown, so the pool must not lend it again.
        cut();
        throw e;
      } finally {
        synchronized (this) {
          held = null;
        }
      }
    } catch (SQLException e) {
      LOG.log(System.Logger.Level.DEBUG, "a connection did not close cleanly", e);
    }
  }

  /** Ends any wait for a connection, and gets no more. */
  synchronized void end() {
    ended = true;
    if (waiter != null) {
      waiter.interrupt();
    }
  }

  /** Closes the socket, which fails a call that waits on it. */
  synchronized void cut() {
    try {
      if (held != null) {
        held.unwrap(Connection.class).abort(Runnable::run);
      }
    } catch (SQLException e) {
      LOG.log(System.Logger.Level.DEBUG, "a connection could not be aborted", e);
    }
  }

  private void restore(Connection connection, boolean mayBeInTransaction) throws SQLException {
    if (mayBeInTransaction) {
      // The driver rolls back only if one is open, and only outside auto-commit mode.
      connection.setAutoCommit(false);
      connection.rollback();
    }
    if (mayBeInTransaction || !hadAutoCommit) {
      connection.setAutoCommit(hadAutoCommit);
    }
  }
}
