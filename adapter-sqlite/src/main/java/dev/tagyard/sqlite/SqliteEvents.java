package dev.tagyard.sqlite;

import dev.tagyard.domain.TenantId;
import dev.tagyard.port.BlockLog;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.EventBlock;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** The log. Only this store's own commits wake its listeners; polling finds other processes'. */
final class SqliteEvents extends BlockLog {
  static final int BLOCKS_PER_STEP = 100;

  private static final System.Logger LOG = System.getLogger(SqliteEvents.class.getName());

  private final Database database;
  private final List<Consumer<TenantId>> listeners = new CopyOnWriteArrayList<>();

  SqliteEvents(Database database) {
    this.database = database;
  }

  @Override
  protected CompletableFuture<Blocks> blocks(TenantId tenant, long after, long through, int limit) {
    return database.read(
        session -> {
          TenantRow row = TenantRow.find(session, tenant);
          return new Blocks(
              row.floor(),
              session.query(
                  """
          SELECT last, events FROM event_blocks
          WHERE tenant = ? AND last > ? AND last <= ? ORDER BY last LIMIT ? + 0
          """,
                  block -> new EventBlock(block.getLong(1), block.getBytes(2)),
                  row.id(),
                  after,
                  through,
                  limit));
        });
  }

  /** The checkpoint leaves no copy of a redacted event in the file or the WAL. */
  @Override
  protected CompletableFuture<Boolean> swapBlock(
      TenantId tenant, EventBlock expected, EventBlock next) {
    return database.write(
        session -> {
          session.requestCheckpoint();
          return session.update(
                  "UPDATE event_blocks SET events = ? WHERE tenant = ? AND last = ? AND events = ?",
                  next.bytes(),
                  TenantRow.find(session, tenant).id(),
                  expected.last(),
                  expected.bytes())
              == 1;
        });
  }

  /** Drops the blocks in steps, so that other writes get their turns. */
  @Override
  protected CompletableFuture<Void> dropBlocks(TenantId tenant, long through) {
    return database
        .write(session -> trimSome(session, TenantRow.find(session, tenant), through))
        .thenCompose(
            done -> done ? CompletableFuture.completedFuture(null) : dropBlocks(tenant, 0));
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

  /** Stores events, given in order. */
  static void append(Session session, long tenant, List<Envelope> events) throws SQLException {
    for (EventBlock block : EventBlock.pack(events)) {
      session.update(
          "INSERT INTO event_blocks VALUES (?, ?, ?)", tenant, block.last(), block.bytes());
    }
  }

  /** Raises the floor, deletes some of the blocks below it, and returns true if none is left. */
  static boolean trimSome(Session session, TenantRow tenant, long through) throws SQLException {
    return session.update(
            """
        DELETE FROM event_blocks WHERE rowid IN
          (SELECT rowid FROM event_blocks WHERE tenant = ? AND last <= ? LIMIT ?)
        """,
            tenant.id(),
            tenant.raiseFloor(session, through),
            BLOCKS_PER_STEP)
        < BLOCKS_PER_STEP;
  }
}
