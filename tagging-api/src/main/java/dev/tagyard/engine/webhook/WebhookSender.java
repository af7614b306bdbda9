package dev.tagyard.engine.webhook;

import dev.tagyard.engine.event.FeedEvent;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/**
 * Sends one event to one receiver. The engine handles order, positions, retries and leases. No
 * method may block.
 */
public interface WebhookSender {
  /** An attempt that takes longer counts as failed. */
  Duration TIMEOUT = Duration.ofSeconds(10);

  /** Fails with {@code invalid-webhook} if it would not send to this URL. */
  CompletableFuture<Void> check(WebhookUrl url);

  /** Makes one attempt, as {@code application/json}. */
  CompletableFuture<Receipt> send(WebhookUrl url, WebhookSecret secret, FeedEvent event);

  /** Makes one attempt. A sender that does not override this serves only the default type. */
  default CompletableFuture<Receipt> send(
      WebhookUrl url, WebhookSecret secret, FeedEvent event, WebhookContentType type) {
    return type == WebhookContentType.JSON
        ? send(url, secret, event)
        : CompletableFuture.completedFuture(
            new Receipt.Failed("this node's sender cannot post " + type.text()));
  }

  /** How an attempt ended. A reason is shown to callers, so it holds no secret. */
  sealed interface Receipt {
    /** The receiver has the event. */
    record Delivered() implements Receipt {}

    /** The attempt is to be made again. */
    record Failed(String reason) implements Receipt {}

    /** The receiver wants no more events, so the webhook pauses. */
    record Gone(String reason) implements Receipt {}
  }
}
