package dev.tagyard.sqlite;

import java.sql.SQLException;
import java.util.List;

/**
 * Rewrites the file after an erasure or a migration. That returns free pages to the disk, and
 * removes what {@code secure_delete} misses: when SQLite moves rows between pages, it can leave
 * copies in a page's unused space.
 */
final class Compaction {
  private static final System.Logger LOG = System.getLogger(Compaction.class.getName());

  /** Writes wait meanwhile, so more data than this is left until the store is next opened. */
  private static final long MOST_BYTES_WHILE_OPEN = 64 << 20;

  private Compaction() {}

  /** Call it in the transaction that deletes, so that the request survives a crash. */
  static void request(Session session) throws SQLException {
    session.update("UPDATE compactions SET requested = requested + 1");
  }

  static void runIfDueAndBrief(Session session) {
    runIfDue(session, MOST_BYTES_WHILE_OPEN);
  }

  /** SQLite builds a copy of the data, which may be too large for memory. */
  static void runIfDue(Session session) throws SQLException {
    session.script("PRAGMA temp_store = FILE");
    runIfDue(session, Long.MAX_VALUE);
    session.script("PRAGMA temp_store = MEMORY");
    session.checkpointIfRequested();
  }

  /** A failure, such as a full disk, leaves the store usable and the request standing. */
  private static void runIfDue(Session session, long mostBytes) {
    try {
      List<Long> due =
          session.query(
              """
          SELECT requested FROM compactions, pragma_page_count, pragma_freelist_count, pragma_page_size
          WHERE requested > done AND (page_count - freelist_count) * page_size <= ?
          """,
              row -> row.getLong(1),
              mostBytes);
      if (!due.isEmpty()) {
        session.requestCheckpoint();
        session.script("VACUUM");
        session.update("UPDATE compactions SET done = max(done, ?)", due.get(0));
      }
    } catch (SQLException e) {
      session.recover();
      LOG.log(
          System.Logger.Level.WARNING,
          Failures.of("could not compact the SQLite file; the next start tries again", e)
              .getMessage());
    }
  }
}
