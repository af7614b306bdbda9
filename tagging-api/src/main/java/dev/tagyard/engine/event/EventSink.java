package dev.tagyard.engine.event;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Another system, such as a message broker, that takes every tenant's events in batches. The engine
 * handles positions, leases and retries, and keeps events until the sink has them. No method may
 * block.
 */
public interface EventSink {
  /** An attempt that takes longer counts as failed. */
  Duration TIMEOUT = Duration.ofSeconds(10);

  /** The name under which its positions are stored. Nodes whose sinks share one share the work. */
  String name();

  /** It starts at the first event recorded at or after this time, and again if the time changes. */
  Instant since();

  /** Makes one attempt to publish some of a tenant's consecutive events, from the first. */
  CompletableFuture<Outcome> publish(List<FeedEvent> events);

  /**
   * How an attempt ended.
   *
   * @param published how many of the events, from the first, are safely in the other system; at
   *     least one, unless there is an error
   * @param error why the next is not. It is stored, so it holds no secret.
   */
  record Outcome(int published, @Nullable String error) {}

  /**
   * How far a sink is behind, as one node last saw it.
   *
   * @param events how many wait, in all tenants
   * @param age of the oldest that waits
   * @param gaps how often this node found a tenant's log trimmed or replaced under its position
   */
  record Lag(long events, Duration age, long gaps) {}
}
