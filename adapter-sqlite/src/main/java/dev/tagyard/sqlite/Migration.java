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
  }

  /** Runs the remaining steps, if a migration has begun. */
  static void finish(Session session) throws SQLException {
    if (session.number("SELECT count(*) FROM sqlite_schema WHERE name GLOB 'format1_*'") > 0) {
      LockWait usual = session.waitForLocks(new LockWait(LOCK_PATIENCE));
      var migration = new Migration(session);
      while (migration.step()) {}
      Compaction.runIfDue(session);
      migration.progress.finish();
      session.waitForLocks(usual);
    }
  }

  /** Runs the next step, and returns true if there may be more. */
  boolean step() throws SQLException {
    session.script("BEGIN IMMEDIATE");
    boolean more = dropAnIndex() || moveABatch();
    session.script("COMMIT");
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
      if (session.number("SELECT count(*) FROM sqlite_schema WHERE name = ?", table.renamed())
          > 0) {
        int moved = table.moveBatch(session);
        if (moved == 0) {
          session.script("DROP TABLE " + table.renamed());
          Compaction.request(session);
        }
        progress.advance(table.name(), moved);
        return true;
      }
    }
    return false;
  }
}
