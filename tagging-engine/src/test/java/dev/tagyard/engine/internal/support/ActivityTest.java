package dev.tagyard.engine.internal.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.support.async.ManualScheduler;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ActivityTest {
  private static final TenantId BIG = TenantId.of("big");
  private static final TenantId SMALL = TenantId.of("small");

  private final ManualScheduler scheduler = new ManualScheduler();
  private final Activity activity = new Activity(scheduler);

  @Test
  void aTenantsOwnCallsDoNotCount() {
    activity.noteCall(BIG);

    assertThat(activity.isAnyBut(BIG)).isFalse();
    assertThat(activity.isAnyBut(SMALL)).isTrue();
    assertThat(activity.isAnyBut(null)).isTrue();
  }

  @Test
  void anothersCallCountsForASecondWhateverFollowsIt() {
    activity.noteCall(SMALL);
    scheduler.advance(Duration.ofMillis(999));
    activity.noteCall(BIG);
    activity.noteCall(BIG);
    assertThat(activity.isAnyBut(BIG)).isTrue();

    scheduler.advance(Duration.ofMillis(1));

    assertThat(activity.isAnyBut(BIG)).isFalse();
  }
}
