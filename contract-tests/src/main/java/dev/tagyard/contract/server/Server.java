package dev.tagyard.contract.server;

/** A server that tests may use. One that was started for them ends with the JVM at the latest. */
@FunctionalInterface
public interface Server extends AutoCloseable {
  /** Its address, as a store URL that names no sandbox. */
  String url();

  /** Ends it, if it was started for the tests. */
  @Override
  default void close() {}

  /** A server that was started for the tests, and that {@code stop} ends. */
  static Server started(String url, Runnable stop) {
    return new Server() {
      @Override
      public String url() {
        return url;
      }

      @Override
      public void close() {
        stop.run();
      }
    };
  }
}
