package dev.tagyard.engine.event;

import java.util.concurrent.CompletableFuture;

/**
 * Follows a tenant's events at its caller's pace. It holds a position and no events, so one that
 * falls behind costs no memory and slows nobody.
 */
public interface Follower extends AutoCloseable {
  /** The checkpoint of the last event that it returned or skipped. */
  Checkpoint position();

  /**
   * The next page, as soon as the log has grown past {@link #position}; a filter may leave it
   * empty. Call it again only once it has completed. It completes on one of the engine's threads,
   * which must not be blocked.
   *
   * <p>It fails with {@code cursor-expired} if the events that come next are gone, and is cancelled
   * if the follower or the engine is closed. While the store cannot be reached, it waits.
   */
  CompletableFuture<EventPage> next();

  @Override
  void close();
}
