package dev.tagyard.app.demo;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.concurrent.atomic.AtomicReference;

/** Starts {@link Demo#PAST} behind the real time, and catches up as the demo writes its past. */
public final class DemoClock extends Clock {
  private final AtomicReference<Duration> lag = new AtomicReference<>(Demo.PAST);
  private final InstantSource time = () -> Instant.now().minus(lag.get());

  public void advance(Duration by) {
    lag.updateAndGet(before -> before.minus(by));
  }

  @Override
  public Instant instant() {
    return time.instant();
  }

  @Override
  public ZoneId getZone() {
    return ZoneOffset.UTC;
  }

  @Override
  public Clock withZone(ZoneId zone) {
    return time.withZone(zone);
  }
}
