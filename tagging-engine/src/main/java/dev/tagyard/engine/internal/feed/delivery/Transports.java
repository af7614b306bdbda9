package dev.tagyard.engine.internal.feed.delivery;

import dev.tagyard.engine.event.EventSink;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.webhook.WebhookSender;
import dev.tagyard.engine.webhook.WebhookSender.Receipt;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The ways out that this node was given. It leaves other destinations to other nodes. */
public record Transports(@Nullable WebhookSender sender, @Nullable EventSink sink) {
  public boolean isEmpty() {
    return sender == null && sink == null;
  }

  Optional<Transport> to(Destination destination) {
    if (destination instanceof Registration webhook) {
      return Optional.ofNullable(sender).map(own -> new ToWebhook(own, webhook));
    }
    return Optional.ofNullable(sink)
        .filter(own -> own.name().equals(destination.id()))
        .map(ToSink::new);
  }

  private record ToWebhook(WebhookSender sender, Registration webhook) implements Transport {
    @Override
    public String receiver() {
      return webhook.url().host() + ":" + webhook.url().port();
    }

    @Override
    public int eventsPerRound() {
      return 100;
    }

    @Override
    public Duration timeout() {
      return WebhookSender.TIMEOUT;
    }

    @Override
    public CompletableFuture<Sent> send(List<FeedEvent> events) {
      return sender
          .send(webhook.url(), webhook.secret(), events.get(0), webhook.contentType())
          .thenApply(
              receipt ->
                  receipt instanceof Receipt.Delivered ? new Sent(1, null) : new Sent(0, receipt));
    }
  }

  private record ToSink(EventSink sink) implements Transport {
    @Override
    public String receiver() {
      return sink.name();
    }

    /** A round's two writes may each wait for a commit of an import, so it must outweigh them. */
    @Override
    public int eventsPerRound() {
      return 10_000;
    }

    @Override
    public Duration timeout() {
      return EventSink.TIMEOUT;
    }

    @Override
    public CompletableFuture<Sent> send(List<FeedEvent> events) {
      return sink.publish(events)
          .thenApply(
              outcome -> {
                String error = outcome.error();
                return new Sent(
                    outcome.published(), error == null ? null : new Receipt.Failed(error));
              });
    }
  }
}
