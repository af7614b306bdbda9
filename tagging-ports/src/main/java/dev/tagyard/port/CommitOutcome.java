package dev.tagyard.port;

/** What became of one attempt to commit. */
public enum CommitOutcome {
  /** It is durable, as far as the store is set up to be. */
  COMMITTED,
  /** The head has another version, or another writer's claim. This attempt wrote nothing. */
  CONFLICT,
  /** The store could not take it. This attempt wrote nothing, and never will. */
  UNAVAILABLE,
  /** It may have been committed, or may yet be. */
  UNKNOWN
}
