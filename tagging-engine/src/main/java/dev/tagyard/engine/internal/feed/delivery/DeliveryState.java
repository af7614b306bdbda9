package dev.tagyard.engine.internal.feed.delivery;

import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.event.Checkpoint;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.internal.support.log.LogReader;
import dev.tagyard.port.Head;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;

/** What deliveries read from and write to the store. */
public interface DeliveryState {
  /**
   * Why a route cannot continue from its position.
   *
   * @param end the sequence after which it can
   */
  record Gap(String cause, long end) {}

  /** The webhooks and sinks that receive a tenant's events. */
  CompletableFuture<Map<DeliveryRoute, Destination>> destinations(TenantId tenant, Head head);

  /** All of a tenant's routes. Also deletes the positions of webhooks that no longer exist. */
  CompletableFuture<List<RouteState>> loadAll(TenantId tenant, Head head);

  /** One route; empty if its destination is deleted or its tenant is not open. */
  CompletableFuture<Optional<RouteState>> load(DeliveryRoute route);

  /** The sequence of the tenant's last event, read anew. */
  CompletableFuture<Long> lastSequence(TenantId tenant);

  /** The events after a checkpoint, as {@link LogReader#read} gives them. */
  CompletableFuture<List<FeedEvent>> eventsAfter(TenantId tenant, Checkpoint position, int limit);

  /**
   * For a position that the log refused. Empty if the tenant is not open or the route has moved.
   */
  CompletableFuture<Optional<Gap>> gapAfter(RouteState state);

  /** Saves progress by compare-and-set. Empty if another node wrote first. */
  CompletableFuture<Optional<RouteState>> save(RouteState seen, DeliveryProgress next);

  /** Copies a route's error to its system webhook, or clears it once the route has recovered. */
  CompletableFuture<?> reportToSystem(DeliveryRoute route, DeliveryProgress progress);

  /** Pauses the webhook. Returns false if it has changed since it was read. */
  CompletableFuture<Boolean> pause(RouteState seen, Registration.Pause pause);

  /**
   * Commits a fence. Returns false, without one, if events or settings are newer than {@code seen}.
   */
  CompletableFuture<Boolean> fence(TenantId tenant, Head seen);

  /** Marks each tenant that has events as due for delivery, at the time that {@code due} gives. */
  CompletableFuture<Void> markTenants(
      BiFunction<TenantId, Head, CompletableFuture<Optional<Instant>>> due);
}
