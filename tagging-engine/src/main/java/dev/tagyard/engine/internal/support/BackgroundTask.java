package dev.tagyard.engine.internal.support;

import java.util.EnumSet;
import java.util.Set;

/** The kinds of background work that a tenant can be due for. Their spellings are stored. */
public enum BackgroundTask {
  /** Starts and ends the taggings whose time has come. */
  TRANSITIONS,
  JOBS,
  /** Sends events to webhooks and sinks. */
  DELIVERY,
  /** Drops what has outlived the retention. */
  TRIM,
  /** Repairs schedules after a clock that ran ahead was corrected. */
  CLOCK,
  /** Finishes an erasure whose job was never recorded. */
  ERASE,
  /** Adds the events from before a migration to their entities' histories. */
  HISTORY;

  /** The tasks that any open tenant may have. */
  static final Set<BackgroundTask> RECURRING =
      EnumSet.of(TRANSITIONS, JOBS, DELIVERY, TRIM, HISTORY);
}
