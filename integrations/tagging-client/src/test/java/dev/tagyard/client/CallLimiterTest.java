package dev.tagyard.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;

class CallLimiterTest {
  @Test
  void callsPastTheLimitWaitInOrderUntilTooManyDo() {
    var limiter = new CallLimiter(1, 2, Duration.ofHours(1));
    assertThat(limiter.acquire()).isCompleted();
    var second = limiter.acquire();
    var third = limiter.acquire();
    assertThat(second).isNotDone();
    assertThat(limiter.acquire()).isCompletedExceptionally();

    limiter.release();

    assertThat(second).isCompleted();
    assertThat(third).isNotDone();
  }

  @Test
  void aCallThatWaitedTooLongTakesNoPermit() {
    var limiter = new CallLimiter(1, 1, Duration.ofMillis(1));
    assertThat(limiter.acquire()).isCompleted();
    assertThat(limiter.acquire())
        .failsWithin(Duration.ofSeconds(60))
        .withThrowableThat()
        .withCauseInstanceOf(TimeoutException.class);

    limiter.release();

    assertThat(limiter.acquire()).isCompleted();
  }
}
