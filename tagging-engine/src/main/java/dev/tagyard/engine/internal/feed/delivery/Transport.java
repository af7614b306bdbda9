package dev.tagyard.engine.internal.feed.delivery;

import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.webhook.WebhookSender.Receipt;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** How this node reaches one destination. */
interface Transport {
  /** How many events were delivered, from the first, and why the next was not. */
  record Sent(int count, @Nullable Receipt failure) {
    static final Sent NOTHING = new Sent(0, null);

    static Sent failed(String reason) {
      return new Sent(0, new Receipt.Failed(reason));
    }

    Sent plus(Sent later) {
      return new Sent(count + later.count, later.failure);
    }
  }

  /** What it connects to. The routes to one receiver share a limit. */
  String receiver();

  /** The most events that a round reads, and so that a crash repeats. */
  int eventsPerRound();

  /** An attempt that takes longer counts as failed. */
  Duration timeout();

  /** Makes one attempt, on the first of the events or on more. */
  CompletableFuture<Sent> send(List<FeedEvent> events);
}
