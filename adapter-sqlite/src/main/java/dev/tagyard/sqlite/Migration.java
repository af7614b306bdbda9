package dev.tagyard.sqlite;

import dev.tagyard.port.MigrationProgress;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;

/**
 * Moves a file from format 1 to format 2, in steps that are each one transaction. What is left of
 * format 1 says which step is next, so any node can carry on after a crash, or beside another.
 */
final class Migration {
  /** An empty table that is there from the first step to the last. */
  private static final String MARKER = "format1_migration";

  /** Another node that is migrating holds the lock for as long as it takes to rewrite the file. */
  private static final Duration LOCK_PATIENCE = Duration.ofHours(1);

  private final Session session;
  private final MigrationProgress progress = new MigrationProgress(1);

  Migration(Session session) {
    this.session = session;
  }

  /** Renames every table, so that each statement of a format-1 node that is still running fails. */
  static void begin(Session session) throws SQLException {
    for (Format1Table table : Format1Table.ALL) {
      session.script("ALTER TABLE " + table.name() + " RENAME TO " + table.renamed());
    }
    session.script("CREATE TABLE " + MARKER + " (unused)");
  }

  /** Runs the remaining steps, if a migration has begun. */
  static void finish(Session session) throws SQLException {
    if (exists(session, MARKER)) {
      LockWait usual = session.waitForLocks(new LockWait(LOCK_PATIENCE));
      var migration = new Migration(session);
      while (migration.step()) {}
      session.waitForLocks(usual);
    }
  }

  /** Runs the next step, and returns true if there may be more. */
  boolean step() throws SQLException {
    // The last step rewrites the whole file, so what the others delete need not be overwritten.
    session.script("PRAGMA secure_delete = OFF; BEGIN IMMEDIATE");
    boolean more = dropAnIndex() || moveABatch();
    session.script("COMMIT; PRAGMA secure_delete = ON");
    if (!more) {
      compact();
      progress.finish();
    }
    return more;
  }

  /** The indexes of taggings go first, since format 2 then fits in the pages that they free. */
  private boolean dropAnIndex() throws SQLException {
    List<String> indexes =
        session.query(
            "SELECT name FROM sqlite_schema WHERE type = 'index' AND tbl_name = 'format1_taggings'",
            row -> row.getString(1));
    if (!indexes.isEmpty()) {
      session.script("DROP INDEX \"" + indexes.get(0).replace("\"", "\"\"") + '"');
    }
    return !indexes.isEmpty();
  }

  private boolean moveABatch() throws SQLException {
    for (Format1Table table : Format1Table.ALL) {
      if (exists(session, table.renamed())) {
        int moved = table.moveBatch(session);
        if (moved == 0) {
          session.script("DROP TABLE " + table.renamed());
        }
        progress.advance(table.name(), moved);
        return true;
      }
    }
    return false;
  }

  /** Returns the free pages to the disk, and with them every trace of format 1. */
  private void compact() throws SQLException {
    if (exists(session, MARKER)) {
      // VACUUM builds a copy of the database, which must not be in memory.
      session.script("PRAGMA temp_store = FILE; VACUUM; PRAGMA temp_store = MEMORY");
      session.script("DROP TABLE IF EXISTS " + MARKER);
      session.requestCheckpoint();
      session.checkpointIfRequested();
    }
  }

  private static boolean exists(Session session, String table) throws SQLException {
    return session.number("SELECT count(*) FROM sqlite_schema WHERE name = ?", table) > 0;
  }
}
