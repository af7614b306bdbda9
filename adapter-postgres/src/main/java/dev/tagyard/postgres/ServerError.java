package dev.tagyard.postgres;

/** An error that the server, or a pooler in front of it, has reported. */
final class ServerError extends Exception {
  private static final long serialVersionUID = 1;

  private final String sqlState;
  private final String severity;

  ServerError(String message, String sqlState, String severity, Throwable cause) {
    super(message, cause);
    this.sqlState = sqlState;
    this.severity = severity;
  }

  /**
   * An ERROR rolls back. A FATAL or a PANIC may come after the commit, and so may the loss of a
   * pooler's connection to the server, which is in class 08.
   */
  boolean rolledBack() {
    return lostRace() || isReadOnly() || (severity.equals("ERROR") && !sqlState.startsWith("08"));
  }

  /** Whether a concurrent transaction was the cause. */
  boolean lostRace() {
    return sqlState.equals("40001");
  }

  boolean isReadOnly() {
    return sqlState.equals("25006");
  }
}
