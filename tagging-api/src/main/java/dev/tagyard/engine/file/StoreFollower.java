package dev.tagyard.engine.file;

import java.util.function.Consumer;

/** Replicates a store that is in use into another. It is not thread-safe. */
public interface StoreFollower {
  /**
   * Brings every tenant's copy up to a recent sequence, and blocks until then. The {@link Progress}
   * is called for each tenant, and may throw to stop the pass without leaving a copy half done.
   *
   * @param report is called when a tenant is first seen, and when its outcome changes
   */
  Lag catchUp(Consumer<TenantCopy> report);

  /**
   * How far behind a pass found the target.
   *
   * @param events how many the target lacked
   * @param failedTenants how many it could not bring up to date
   */
  record Lag(long events, int failedTenants) {
    /** Whether the target held all that the source did. */
    public boolean isZero() {
      return events == 0 && failedTenants == 0;
    }
  }
}
