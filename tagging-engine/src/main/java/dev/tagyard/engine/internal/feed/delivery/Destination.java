package dev.tagyard.engine.internal.feed.delivery;

import dev.tagyard.engine.event.FeedEvent;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Where events are delivered, as it is stored among the settings: a webhook or a sink. */
sealed interface Destination permits Registration, SinkRegistration {
  /**
   * Where delivery was told to start: after a sequence, and no earlier than a time.
   *
   * @param after null for the oldest event that is kept
   */
  record Start(long revision, @Nullable Long after, Instant since) {}

  String id();

  /** Progress records it, to say which version of the destination it has seen. */
  long revision();

  Start start();

  boolean isPaused();

  boolean wants(FeedEvent event);

  /** False if it has been given another start since this progress was made. */
  boolean continuesFrom(DeliveryProgress stored);

  /** Whether the node that made this progress had seen a later version of the destination. */
  boolean isOlderThan(DeliveryProgress progress);

  /** Whether to go on, rather than pause, if the log does not continue from this progress. */
  boolean skipsGapAfter(DeliveryProgress progress);

  /** The longest wait between two attempts. */
  Duration maxBackoff();
}
