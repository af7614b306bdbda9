package dev.tagyard.postgres;

import java.time.Duration;

/**
 * A client library. It opens sessions, and has one thread on which they answer. A store keeps the
 * state of its connections on that thread, so none of it needs a lock.
 */
interface Driver {
  /**
   * Starts to open a session.
   *
   * @param host its place among the URL's hosts
   * @param throughPooler whether each transaction may get another of the server's processes
   */
  Session connect(int host, boolean throughPooler);

  /** Whether a session can take a statement before it has answered the last. */
  boolean pipelines();

  /** Whether a connection is the store's own, so that it may listen on it. */
  boolean ownsConnections();

  /** Runs a task on the driver's thread, or returns false if that has ended. */
  boolean execute(Runnable task);

  /** Repeats a task on the driver's thread, and returns what stops it. */
  Runnable repeat(Duration period, Runnable task);

  /** False on a thread that must not wait for the driver. */
  boolean mayBlock();

  /** Releases the threads that the driver started. */
  void close();
}
