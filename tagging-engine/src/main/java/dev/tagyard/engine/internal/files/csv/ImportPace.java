package dev.tagyard.engine.internal.files.csv;

import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.files.Await;
import dev.tagyard.engine.internal.support.Activity;
import dev.tagyard.engine.internal.support.async.Scheduler;
import dev.tagyard.engine.internal.support.async.Stopwatch;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes an import give way while other tenants use the node. */
interface ImportPace {
  /** A slice on a distant store is mostly a wait, which takes nothing from other tenants. */
  Duration LONGEST_PAUSE = Duration.ofMillis(20);

  /** Whether rows should go in a few at a time, with pauses between. */
  boolean mustYield();

  /**
   * Runs a slice of the import, and then blocks for as long as it took, up to {@link
   * #LONGEST_PAUSE}.
   */
  void runThenPause(Slice slice) throws IOException;

  /** The wait for the outcomes of some rows. */
  @FunctionalInterface
  interface Slice {
    void run() throws IOException;
  }

  /** The pace for an import into a tenant, or into many if it is null. */
  static ImportPace of(Activity activity, Scheduler scheduler, @Nullable TenantId tenant) {
    return new ImportPace() {
      @Override
      public boolean mustYield() {
        return activity.isAnyBut(tenant);
      }

      @Override
      public void runThenPause(Slice slice) throws IOException {
        Stopwatch took = scheduler.startStopwatch();
        slice.run();
        Await.result(scheduler.delay(Collections.min(List.of(took.elapsed(), LONGEST_PAUSE))));
      }
    };
  }
}
