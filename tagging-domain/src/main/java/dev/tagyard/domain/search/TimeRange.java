package dev.tagyard.domain.search;

import dev.tagyard.domain.schedule.Times;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of time.
 *
 * @param from inclusive; null for no lower bound
 * @param to exclusive; null for no upper bound
 */
public record TimeRange(@Nullable Instant from, @Nullable Instant to) {
  public static final TimeRange ALWAYS = new TimeRange(null, null);

  public TimeRange {
    from = from == null ? null : Times.require("from", from);
    to = to == null ? null : Times.require("to", to);
  }

  public boolean isBounded() {
    return from != null || to != null;
  }

  public boolean contains(Instant time) {
    return (from == null || !time.isBefore(from)) && !Times.reached(to, time);
  }
}
