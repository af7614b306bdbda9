package dev.tagyard.sqlite;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.sqlite.BusyHandler;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/** One connection and its prepared statements. One thread uses it at a time. */
final class Session implements AutoCloseable {
  private static final System.Logger LOG = System.getLogger(Session.class.getName());
  private static final int MOST_STATEMENTS = 512;

  /** Writes wait meanwhile, so this is long enough only for the store's own reads. */
  private static final Duration CHECKPOINT_PATIENCE = Duration.ofSeconds(1);

  /** Reads the current row. */
  @FunctionalInterface
  interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  private final Connection connection;
  private LockWait lockWait;
  private final Map<String, PreparedStatement> statements = new HashMap<>();
  private @Nullable Consumer<Session> afterCommit;
  private boolean checkpointWanted;
  private Duration checkpointPatience = Duration.ZERO;

  private Session(Connection connection, LockWait lockWait) {
    this.connection = connection;
    this.lockWait = lockWait;
  }

  static Session open(String location, Duration lockPatience) throws SQLException {
    var config = new SQLiteConfig();
    config.setGetGeneratedKeys(false);
    Connection connection = config.createConnection("jdbc:sqlite:" + location);
    var lockWait = new LockWait(lockPatience);
    BusyHandler.setHandler(connection, lockWait);
    return new Session(connection, lockWait);
  }

  /**
   * A commit touches pages all over the indexes. A cache that holds them, and a WAL that spans
   * several commits, keep each from being written more than once.
   */
  void becomeWriter() throws SQLException {
    script(
        """
        PRAGMA synchronous = FULL;
        PRAGMA fullfsync = ON;
        PRAGMA secure_delete = ON;
        PRAGMA temp_store = MEMORY;
        PRAGMA cache_size = -65536;
        PRAGMA wal_autocheckpoint = 16384;
        PRAGMA journal_size_limit = 134217728;
        """);
  }

  /**
   * Sets how long a statement waits for another process's lock, and returns the earlier setting.
   */
  LockWait waitForLocks(LockWait next) throws SQLException {
    LockWait earlier = lockWait;
    BusyHandler.setHandler(connection, next);
    lockWait = next;
    return earlier;
  }

  /** SQLite does not wait for the lock that this takes, so it is tried again here. */
  void useWriteAheadLog() throws SQLException {
    for (int attempts = 0; ; attempts++) {
      try {
        script("PRAGMA journal_mode = WAL");
        return;
      } catch (SQLException e) {
        if (Failures.codeOf(e) != SQLiteErrorCode.SQLITE_BUSY || !lockWait.pause(attempts)) {
          throw e;
        }
      }
    }
  }

  /** Runs statements that take no arguments, and are not worth keeping. */
  void script(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.executeUpdate(sql);
    }
  }

  <T> List<T> query(String sql, RowReader<T> reader, @Nullable Object... arguments)
      throws SQLException {
    try (ResultSet rows = bind(prepared(sql), arguments).executeQuery()) {
      List<T> results = new ArrayList<>();
      while (rows.next()) {
        results.add(reader.read(rows));
      }
      return results;
    }
  }

  /** The one number that a query gives. */
  long number(String sql, @Nullable Object... arguments) throws SQLException {
    return query(sql, row -> row.getLong(1), arguments).get(0);
  }

  /** Returns how many rows changed. */
  int update(String sql, @Nullable Object... arguments) throws SQLException {
    return bind(prepared(sql), arguments).executeUpdate();
  }

  /** Sets what to do once, when a transaction next commits. It must not throw. */
  void afterCommit(Consumer<Session> action) {
    afterCommit = action;
  }

  /** Does what the transaction that has just committed asked for. */
  void committed() {
    Consumer<Session> action = afterCommit;
    afterCommit = null;
    if (action != null) {
      action.accept(this);
    }
    checkpointIfRequested();
  }

  /** Asks that, after this transaction, no old copy of a page stay in the file or the WAL. */
  void requestCheckpoint() {
    if (!checkpointWanted) {
      checkpointPatience = CHECKPOINT_PATIENCE;
    }
    checkpointWanted = true;
  }

  /**
   * Call it between transactions. If a long read is in the way, later calls try again without
   * waiting.
   */
  void checkpointIfRequested() {
    if (!checkpointWanted) {
      return;
    }
    try {
      LockWait usual = waitForLocks(new LockWait(checkpointPatience));
      checkpointPatience = Duration.ZERO;
      try {
        checkpointWanted = number("PRAGMA wal_checkpoint(TRUNCATE)") != 0;
      } finally {
        waitForLocks(usual);
      }
    } catch (SQLException e) {
      LOG.log(System.Logger.Level.WARNING, "could not empty the write-ahead log", e);
    }
  }

  /** Ends any transaction, and drops the statements, which an error can leave unusable. */
  void recover() {
    try {
      dropStatements();
      script("ROLLBACK");
    } catch (SQLException e) {
      LOG.log(System.Logger.Level.DEBUG, "there was no transaction left to roll back", e);
    }
  }

  Connection connection() {
    return connection;
  }

  @Override
  public void close() {
    try (connection) {
      dropStatements();
    } catch (SQLException e) {
      LOG.log(System.Logger.Level.WARNING, "could not close an SQLite connection", e);
    }
  }

  private PreparedStatement prepared(String sql) throws SQLException {
    PreparedStatement statement = statements.get(sql);
    if (statement == null) {
      if (statements.size() == MOST_STATEMENTS) {
        dropStatements();
      }
      statement = connection.prepareStatement(sql);
      statements.put(sql, statement);
    }
    return statement;
  }

  private void dropStatements() throws SQLException {
    List<PreparedStatement> dropped = List.copyOf(statements.values());
    statements.clear();
    for (PreparedStatement statement : dropped) {
      statement.close();
    }
  }

  private static PreparedStatement bind(PreparedStatement statement, @Nullable Object[] arguments)
      throws SQLException {
    for (int i = 0; i < arguments.length; i++) {
      statement.setObject(i + 1, arguments[i]);
    }
    return statement;
  }
}
