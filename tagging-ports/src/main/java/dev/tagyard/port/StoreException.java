package dev.tagyard.port;

/**
 * A store could not be opened or reached. The message is one line that names the cause, and never
 * holds a password.
 */
public final class StoreException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public StoreException(String message) {
    super(message);
  }

  public StoreException(String message, Throwable cause) {
    super(message, cause);
  }
}
