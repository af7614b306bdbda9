package dev.tagyard.domain.event;

import dev.tagyard.domain.Internal;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A change that has been decided. It gets its sequence when it is committed.
 *
 * @param time when it took effect: for a start or an end, the scheduled instant
 * @param requestedBy the caller who requested the job that made it, if a job did
 * @param job the import that made it, if one did. Any other job is its events' actor.
 */
@Internal
public record Event(
    String id,
    Instant time,
    Actor actor,
    Fact fact,
    @Nullable String requestedBy,
    @Nullable String job) {
  public static final String ID_PREFIX = "evt_";
}
