package dev.tagyard.domain.schedule;

/** What becomes of a tagging at its end. */
public enum OnEnd {
  /** It expires, and is gone. */
  REMOVE,
  /** It stays, ended. */
  KEEP
}
