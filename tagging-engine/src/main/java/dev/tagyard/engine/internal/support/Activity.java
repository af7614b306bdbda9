package dev.tagyard.engine.internal.support;

import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.support.async.Stopwatch;
import dev.tagyard.engine.internal.support.async.Ticker;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Knows whether tenants have lately been making calls that bulk work should not delay. */
public final class Activity {
  private static final Duration RECENT = Duration.ofSeconds(1);

  private record Call(TenantId tenant, Stopwatch age) {}

  private final Ticker ticker;
  // The last calls of the last two tenants. Guarded by this.
  private @Nullable Call latest;
  private @Nullable Call latestOfAnother;

  public Activity(Ticker ticker) {
    this.ticker = ticker;
  }

  public synchronized void noteCall(TenantId tenant) {
    if (latest != null && !latest.tenant().equals(tenant)) {
      latestOfAnother = latest;
    }
    latest = new Call(tenant, ticker.startStopwatch());
  }

  /**
   * Whether a tenant other than this one, or any if it is null, has made a call in the last second.
   */
  public synchronized boolean isAnyBut(@Nullable TenantId tenant) {
    Call call = latest != null && latest.tenant().equals(tenant) ? latestOfAnother : latest;
    return call != null && !call.age().passed(RECENT);
  }
}
