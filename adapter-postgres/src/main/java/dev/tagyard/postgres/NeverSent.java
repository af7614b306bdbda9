package dev.tagyard.postgres;

/** A failure before any of a statement was sent. */
class NeverSent extends Exception {
  private static final long serialVersionUID = 1;

  NeverSent(Throwable cause) {
    super("the statement was not sent", cause, false, false);
  }

  /** The session had been lost while idle, so another may take the statement. */
  static final class Stale extends NeverSent {
    private static final long serialVersionUID = 1;

    Stale(Throwable cause) {
      super(cause);
    }
  }
}
