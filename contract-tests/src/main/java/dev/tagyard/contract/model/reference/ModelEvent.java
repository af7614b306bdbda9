package dev.tagyard.contract.model.reference;

import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.event.EventType;
import dev.tagyard.domain.tagging.Cause;
import dev.tagyard.domain.tagging.Tagging;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An event, less what only the engine can know: its id, its number and a job's id. Its effect is
 * left out too, since that follows from an order among events that is not promised.
 *
 * @param detail the fields of an entity that changed, or the code with which a rule failed
 */
public record ModelEvent(
    EventType type,
    String subject,
    Instant time,
    Actor actor,
    @Nullable Cause cause,
    @Nullable Tagging tagging,
    List<String> detail) {
  /** Stands for every job. */
  public static final Actor JOB = new Actor(Actor.Type.JOB, "job");
}
