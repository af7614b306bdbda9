package dev.tagyard.engine.internal.feed.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.engine.event.Checkpoint;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class DeliveryProgressTest {
  private static final Instant NOW = Instant.EPOCH;

  @Test
  void waitsTwiceAsLongAfterEachFailureUpToAQuarterOfAnHour() {
    DeliveryProgress progress = DeliveryProgress.at(1, Checkpoint.START, NOW);
    long longest = 1_000;
    for (int failures = 1; failures <= 100; failures++) {
      progress = progress.fail("down", DeliveryProgress.MAX_BACKOFF, NOW);

      assertThat(progress.until().toEpochMilli()).isBetween(longest * 4 / 5, longest);
      longest = Math.min(2 * longest, Duration.ofMinutes(15).toMillis());
    }

    assertThat(
            progress
                .advance(new Checkpoint(1, null))
                .fail("down", DeliveryProgress.MAX_BACKOFF, NOW)
                .until())
        .isBeforeOrEqualTo(NOW.plusSeconds(1));
  }
}
