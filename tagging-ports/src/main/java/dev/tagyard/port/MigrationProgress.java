package dev.tagyard.port;

import java.time.Duration;

/** Logs how far a migration has got: as it starts, every two seconds, and as it ends. */
public final class MigrationProgress {
  private static final System.Logger LOG = System.getLogger(MigrationProgress.class.getName());
  private static final long INTERVAL = Duration.ofSeconds(2).toNanos();

  private long done;
  private long lastReport = System.nanoTime();

  public MigrationProgress(int from) {
    LOG.log(
        System.Logger.Level.INFO,
        "migrating the store from format "
            + from
            + " to "
            + StoreFormat.CURRENT
            + "; if this is interrupted, start again");
  }

  /** Notes more records and events, of a tenant or a table. */
  public synchronized void advance(Object where, long count) {
    done += count;
    if (System.nanoTime() - lastReport >= INTERVAL) {
      lastReport = System.nanoTime();
      LOG.log(
          System.Logger.Level.INFO,
          "migrated " + done + " records and events so far; now at " + where);
    }
  }

  public synchronized void finish() {
    LOG.log(
        System.Logger.Level.INFO, "the migration is done, after " + done + " records and events");
  }
}
