package dev.tagyard.contract.fault;

/** A way in which one attempt to commit fails. */
public enum CommitFault {
  /** The store turns it away: {@code UNAVAILABLE}. */
  REFUSED,
  /** It never reaches the store, which the caller cannot know: {@code UNKNOWN}. */
  REQUEST_LOST,
  /** It reaches the store, and lands unless it conflicts, but the answer is {@code UNKNOWN}. */
  REPLY_LOST
}
