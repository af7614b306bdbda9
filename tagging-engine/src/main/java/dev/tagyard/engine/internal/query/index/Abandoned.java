package dev.tagyard.engine.internal.query.index;

/**
 * An index cannot go on as it is. That is no failure: questions go to the store, or to a new one.
 */
final class Abandoned extends RuntimeException {
  private static final long serialVersionUID = 1;

  Abandoned(String why) {
    super(why, null, false, false);
  }
}
