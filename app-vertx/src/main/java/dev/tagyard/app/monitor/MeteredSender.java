package dev.tagyard.app.monitor;

import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.webhook.WebhookContentType;
import dev.tagyard.engine.webhook.WebhookSecret;
import dev.tagyard.engine.webhook.WebhookSender;
import dev.tagyard.engine.webhook.WebhookUrl;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** Counts a sender's attempts, and measures how old their events are. */
public final class MeteredSender implements WebhookSender {
  private final WebhookSender sender;
  private final Clock clock;
  private final Counter delivered;
  private final Counter failed;
  private final Timer lag;

  public MeteredSender(WebhookSender sender, MeterRegistry registry, Clock clock) {
    this.sender = sender;
    this.clock = clock;
    this.delivered = attempts(registry, "delivered");
    this.failed = attempts(registry, "failed");
    this.lag =
        Timer.builder("tagyard.webhook.lag")
            .description("The age of an event at each attempt to deliver it")
            .register(registry);
  }

  @Override
  public CompletableFuture<Void> check(WebhookUrl url) {
    return sender.check(url);
  }

  @Override
  public CompletableFuture<Receipt> send(WebhookUrl url, WebhookSecret secret, FeedEvent event) {
    return send(url, secret, event, WebhookContentType.JSON);
  }

  @Override
  public CompletableFuture<Receipt> send(
      WebhookUrl url, WebhookSecret secret, FeedEvent event, WebhookContentType type) {
    // Another node's clock, which dated the event, may be ahead of this one's.
    Duration age = Duration.between(event.recordedAt(), clock.instant());
    lag.record(age.isNegative() ? Duration.ZERO : age);
    CompletableFuture<Receipt> attempt = sender.send(url, secret, event, type);
    attempt.whenComplete(
        (receipt, failure) ->
            (receipt instanceof Receipt.Delivered ? delivered : failed).increment());
    return attempt;
  }

  private static Counter attempts(MeterRegistry registry, String outcome) {
    return Counter.builder("tagyard.webhook.attempts")
        .description("Attempts to deliver an event")
        .tag("outcome", outcome)
        .register(registry);
  }
}
