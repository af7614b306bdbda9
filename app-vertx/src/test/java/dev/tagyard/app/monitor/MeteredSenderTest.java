package dev.tagyard.app.monitor;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.api.json.CloudEvent;
import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.webhook.WebhookSecret;
import dev.tagyard.engine.webhook.WebhookSender;
import dev.tagyard.engine.webhook.WebhookUrl;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class MeteredSenderTest {
  @Test
  void anEventDatedByAClockThatIsAheadHasNoLag() {
    var registry = new SimpleMeterRegistry();
    var sender =
        new MeteredSender(new Accepting(), registry, Clock.fixed(Instant.EPOCH, ZoneOffset.UTC));
    Instant ahead = Instant.EPOCH.plusSeconds(5);
    var event =
        new CloudEvent(
            TenantId.of("acme"), 1, "evt_1", "tag.created", 1, ahead, "caller", "ann", "a", "{}");

    sender
        .send(
            WebhookUrl.parse("https://crm.example/"),
            WebhookSecret.random(),
            new FeedEvent(event, ahead))
        .join();

    Timer lag = registry.get("tagyard.webhook.lag").timer();
    assertThat(lag.count()).isOne();
    assertThat(lag.totalTime(TimeUnit.SECONDS)).isZero();
  }

  private static final class Accepting implements WebhookSender {
    @Override
    public CompletableFuture<Void> check(WebhookUrl url) {
      return completedFuture(null);
    }

    @Override
    public CompletableFuture<Receipt> send(WebhookUrl url, WebhookSecret secret, FeedEvent event) {
      return completedFuture(new Receipt.Delivered());
    }
  }
}
