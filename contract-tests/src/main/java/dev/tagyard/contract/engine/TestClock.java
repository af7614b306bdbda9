package dev.tagyard.contract.engine;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAmount;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;

/** A clock that stands still until a test moves it. It is thread-safe. */
public final class TestClock extends Clock {
  /** Where every test's time begins. */
  public static final Instant START = Instant.parse("2030-01-01T00:00:00Z");

  private final AtomicReference<Instant> now = new AtomicReference<>(START);

  /** Takes a {@link Duration} or a {@link Period}, and returns the new time. */
  public Instant advance(TemporalAmount span) {
    return now.updateAndGet(time -> time.atOffset(ZoneOffset.UTC).plus(span).toInstant());
  }

  /** The time may also be an earlier one. */
  public void set(Instant time) {
    now.set(time);
  }

  @Override
  public Instant instant() {
    return Objects.requireNonNull(now.get());
  }

  @Override
  public ZoneId getZone() {
    return ZoneOffset.UTC;
  }

  @Override
  public Clock withZone(ZoneId zone) {
    throw new UnsupportedOperationException("a test's time is in UTC");
  }
}
