package dev.tagyard.engine.internal.feed.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.engine.webhook.WebhookUrl;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DeliveryLimiterTest {
  private static final WebhookUrl DEAD = WebhookUrl.parse("https://dead.example/");
  private static final WebhookUrl LIVE = WebhookUrl.parse("https://live.example/");

  private final DeliveryLimiter limiter = new DeliveryLimiter();

  @Test
  void aHostThatEveryTenantPostsToLeavesRoomForAnother() {
    assertThat(taken(n -> limiter.tryAcquire("whk_" + n, WebhookUrl.parse(DEAD.text() + n))))
        .isEqualTo(256);
    assertThat(limiter.tryAcquire("whk_live", LIVE)).isTrue();
  }

  @Test
  void aSystemWebhookLeavesRoomForAnotherAtItsHost() {
    assertThat(taken(n -> limiter.tryAcquire("whk_system", DEAD))).isEqualTo(32);
    assertThat(limiter.tryAcquire("whk_other", DEAD)).isTrue();
  }

  @Test
  void aNodeIsFullUntilADeliveryEnds() {
    assertThat(
            taken(
                n ->
                    limiter.tryAcquire("whk_" + n, WebhookUrl.parse("https://h" + n + ".example"))))
        .isEqualTo(512);

    limiter.release("whk_0", WebhookUrl.parse("https://h0.example"));

    assertThat(taken(n -> limiter.tryAcquire("whk_live", LIVE))).isEqualTo(1);
  }

  private static long taken(IntPredicate attempt) {
    return IntStream.range(0, 1_000).filter(attempt).count();
  }
}
