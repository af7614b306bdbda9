package dev.tagyard.engine.internal.write;

import dev.tagyard.port.Commit;
import java.util.concurrent.CompletableFuture;

/**
 * A commit that has been sent, and whose outcome is not yet known.
 *
 * @param commands how many commands it completes
 * @param landed completes once it is committed and announced; fails if it is not known to be
 */
record InFlight(Commit commit, int commands, CompletableFuture<Void> landed) {
  /**
   * Whether a batch can be decided on top of it. That batch uses the catalog from before it, plus
   * any tags that it creates.
   */
  boolean keepsCatalog() {
    return commit.next().settingsVersion().equals(commit.base().settingsVersion())
        && commit.changes().tags().stream().allMatch(change -> change.before() == null);
  }
}
