package dev.tagyard.domain.schedule;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Internal;
import org.jspecify.annotations.Nullable;

/** A tag's default schedule, for new taggings that do not give their own. */
public record ScheduleDefaults(
    @Nullable Span activateAfter, @Nullable Span activeFor, OnEnd onEnd) {
  public static final ScheduleDefaults NONE = new ScheduleDefaults(null, null, OnEnd.REMOVE);

  public ScheduleDefaults {
    requireEverActive(activeFor);
  }

  /** Refuses a lifetime of zero. */
  @Internal
  public static void requireEverActive(@Nullable Span activeFor) {
    if (activeFor != null && activeFor.isZero()) {
      throw Code.INVALID_SCHEDULE.refusal(
          "activeFor %s would never be active; lengthen it", activeFor);
    }
  }
}
