package dev.tagyard.domain.schedule;

import dev.tagyard.domain.Code;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * When a tagging is active: from its start, inclusive, to its end, exclusive.
 *
 * @param startsAt null if it is active from the moment it is applied
 * @param endsAt null if it never ends
 */
public record Schedule(@Nullable Instant startsAt, @Nullable Instant endsAt, OnEnd onEnd) {
  public static final Schedule ALWAYS = new Schedule(null, null, OnEnd.REMOVE);

  public Schedule {
    if (startsAt != null && endsAt != null && !endsAt.isAfter(startsAt)) {
      throw Code.INVALID_SCHEDULE.refusal(
          "the end %s is not after the start %s; move one of them", endsAt, startsAt);
    }
  }

  public Status statusAt(Instant now) {
    if (Times.reached(endsAt, now)) {
      return Status.ENDED;
    }
    return startsAt != null && startsAt.isAfter(now) ? Status.PENDING : Status.ACTIVE;
  }

  /** When a tagging leaves {@code status}, or null if it never does. */
  public @Nullable Instant endOf(Status status) {
    return switch (status) {
      case PENDING -> startsAt;
      case ACTIVE -> endsAt;
      case ENDED -> null;
    };
  }
}
