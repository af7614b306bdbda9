package dev.tagyard.engine.internal.feed.delivery;

import dev.tagyard.port.Document;
import org.jspecify.annotations.Nullable;

/**
 * A route as it was just read: its webhook, its progress and the end of the tenant's log.
 *
 * @param document what the next write of progress must replace; null if there is none
 * @param recorded false if the progress was derived from the webhook's start, and is not stored yet
 */
record RouteState(
    DeliveryRoute route,
    Registration webhook,
    long head,
    DeliveryProgress progress,
    @Nullable Document document,
    boolean recorded) {
  long position() {
    return progress.position().sequence();
  }

  /** Whether another node has seen a change to the webhook that this one has not. */
  boolean isWebhookStale() {
    return progress.revision() > webhook.revision();
  }

  RouteState saved(DeliveryProgress next, Document stored) {
    return new RouteState(route, webhook, head, next, stored, true);
  }
}
