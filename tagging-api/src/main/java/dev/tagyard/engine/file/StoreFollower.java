package dev.tagyard.engine.file;

import java.util.function.Consumer;

/** Keeps one store a copy of another that is in use. It is for one thread. */
public interface StoreFollower {
  /**
   * Goes through every tenant once, and brings its copy to a recent sequence. It blocks until then.
   * The {@link Progress} hears of each tenant, and may throw to stop it with no copy left half
   * done.
   *
   * @param report hears of a tenant when it is first seen, and when its outcome changes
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
