package dev.tagyard.engine.internal.write;

/** Abandons a decision that needs a record which has yet to be fetched. */
final class NotLoaded extends RuntimeException {
  private static final long serialVersionUID = 1;

  NotLoaded() {
    super(null, null, false, false);
  }
}
