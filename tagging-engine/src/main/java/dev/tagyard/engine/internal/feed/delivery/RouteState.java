package dev.tagyard.engine.internal.feed.delivery;

import dev.tagyard.port.Document;
import org.jspecify.annotations.Nullable;

/**
 * A route as it was just read: its destination, its progress and the end of the tenant's log.
 *
 * @param document what the next write of progress must replace; null if there is none
 * @param recorded false if the progress was derived from the destination's start, and is not stored
 *     yet
 */
record RouteState(
    DeliveryRoute route,
    Destination destination,
    long head,
    DeliveryProgress progress,
    @Nullable Document document,
    boolean recorded) {
  long position() {
    return progress.position().sequence();
  }

  /** Whether another node has seen a change to the destination that this one has not. */
  boolean isDestinationStale() {
    return destination.isOlderThan(progress);
  }

  RouteState saved(DeliveryProgress next, Document stored) {
    return new RouteState(route, destination, head, next, stored, true);
  }
}
