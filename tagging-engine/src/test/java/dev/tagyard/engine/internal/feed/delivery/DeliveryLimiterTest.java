package dev.tagyard.engine.internal.feed.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DeliveryLimiterTest {
  private static final String DEAD = "dead.example:443";
  private static final String LIVE = "live.example:443";

  private final DeliveryLimiter limiter = new DeliveryLimiter();

  @Test
  void aHostThatEveryTenantPostsToLeavesRoomForAnother() {
    assertThat(taken(n -> limiter.tryAcquire("whk_" + n, DEAD))).isEqualTo(256);
    assertThat(limiter.tryAcquire("whk_live", LIVE)).isTrue();
  }

  @Test
  void aSystemWebhookLeavesRoomForAnotherAtItsHost() {
    assertThat(taken(n -> limiter.tryAcquire("whk_system", DEAD))).isEqualTo(32);
    assertThat(limiter.tryAcquire("whk_other", DEAD)).isTrue();
  }

  @Test
  void aNodeIsFullUntilADeliveryEnds() {
    assertThat(taken(n -> limiter.tryAcquire("whk_" + n, "h" + n + ".example:443"))).isEqualTo(512);

    limiter.release("whk_0", "h0.example:443");

    assertThat(taken(n -> limiter.tryAcquire("whk_live", LIVE))).isEqualTo(1);
  }

  private static long taken(IntPredicate attempt) {
    return IntStream.range(0, 1_000).filter(attempt).count();
  }
}
