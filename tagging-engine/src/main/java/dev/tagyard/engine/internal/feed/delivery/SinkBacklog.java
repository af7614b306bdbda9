package dev.tagyard.engine.internal.feed.delivery;

import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tagyard.engine.event.EventSink;
import dev.tagyard.engine.event.FeedEvent;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** The routes on which this node last saw a sink behind. It ignores webhooks' routes. */
final class SinkBacklog {
  private static final int MAX_ROUTES = 50_000;

  /** Another node may have caught a route up, so one that this node has not seen is read again. */
  private static final Duration STALE = Duration.ofSeconds(5);

  private static final int STALE_PER_POLL = 16;

  /** Until the oldest event has been read, its time is when the position was first seen. */
  private record Behind(long position, long events, Instant oldest, Instant seenAt) {}

  private final InstantSource clock;
  private final AtomicLong gaps = new AtomicLong();
  private final Map<DeliveryRoute, Behind> routes =
      Caffeine.newBuilder()
          .maximumSize(MAX_ROUTES)
          .executor(Runnable::run)
          .<DeliveryRoute, Behind>build()
          .asMap();

  SinkBacklog(InstantSource clock) {
    this.clock = clock;
  }

  void observe(RouteState state) {
    Behind known = routes.get(state.route());
    put(
        state,
        known != null && known.position() == state.position() ? known.oldest() : clock.instant());
  }

  void observe(RouteState state, FeedEvent next) {
    put(state, next.recordedAt());
  }

  /** Until the next event is read, the last that was published stands in for it. */
  void advance(DeliveryRoute route, FeedEvent last) {
    routes.computeIfPresent(
        route,
        (same, was) -> {
          long left = was.position() + was.events() - last.sequence();
          return left > 0
              ? new Behind(last.sequence(), left, last.recordedAt(), clock.instant())
              : null;
        });
  }

  void forget(DeliveryRoute route) {
    routes.remove(route);
  }

  void countGap(RouteState state) {
    if (state.destination() instanceof SinkRegistration) {
      gaps.incrementAndGet();
    }
  }

  List<DeliveryRoute> stale() {
    Instant limit = clock.instant().minus(STALE);
    return routes.entrySet().stream()
        .filter(route -> route.getValue().seenAt().isBefore(limit))
        .limit(STALE_PER_POLL)
        .map(Map.Entry::getKey)
        .toList();
  }

  EventSink.Lag lag() {
    Instant now = clock.instant();
    Instant oldest = now;
    long events = 0;
    for (Behind route : routes.values()) {
      events += route.events();
      oldest = route.oldest().isBefore(oldest) ? route.oldest() : oldest;
    }
    return new EventSink.Lag(events, Duration.between(oldest, now), gaps.get());
  }

  private void put(RouteState state, Instant oldest) {
    long waiting = state.head() - state.position();
    if (waiting > 0 && state.destination() instanceof SinkRegistration) {
      routes.put(state.route(), new Behind(state.position(), waiting, oldest, clock.instant()));
    } else {
      forget(state.route());
    }
  }
}
