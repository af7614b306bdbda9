package dev.tagyard.domain.tagging;

import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.schedule.Schedule;
import dev.tagyard.domain.schedule.Status;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One tagger's tag on one entity.
 *
 * @param status as last committed: a scheduled start or end changes it in a commit of its own
 */
public record Tagging(
    TaggingKey key, Status status, Instant appliedAt, Schedule schedule, JsonText metadata) {
  public EntityRef entity() {
    return key.entity();
  }

  public TagId tag() {
    return key.tag();
  }

  public Tagger tagger() {
    return key.tagger();
  }

  public boolean isActive() {
    return status == Status.ACTIVE;
  }

  /** When its status next changes, or null if it never does. */
  public @Nullable Instant dueAt() {
    return schedule.endOf(status);
  }

  public Tagging withStatus(Status newStatus) {
    return new Tagging(key, newStatus, appliedAt, schedule, metadata);
  }

  /** The same tagging, of another tag. */
  public Tagging movedTo(TagId target) {
    return new Tagging(
        new TaggingKey(entity(), target, tagger()), status, appliedAt, schedule, metadata);
  }
}
