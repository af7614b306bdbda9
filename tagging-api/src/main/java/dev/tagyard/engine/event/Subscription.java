package dev.tagyard.engine.event;

import java.util.concurrent.CompletableFuture;

/** Delivers events to a listener, one at a time and in order, until it is closed. */
public interface Subscription extends AutoCloseable {
  /** The checkpoint of the last event that the listener handled or the filter skipped. */
  Checkpoint position();

  /**
   * Completes when the subscription or the engine is closed. Fails with what the listener threw, or
   * with {@code cursor-expired}; subscribing after {@link #position} then misses nothing.
   */
  CompletableFuture<Void> ended();

  /** Stops it, without waiting for a call of the listener that is under way. */
  @Override
  void close();
}
