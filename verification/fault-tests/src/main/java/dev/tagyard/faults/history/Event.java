package dev.tagyard.faults.history;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An event of the feed.
 *
 * @param tagging null unless it is about one
 * @param stateOf the entity whose state it changed, if any
 */
public record Event(
    long sequence,
    String id,
    String type,
    Instant time,
    String actor,
    @Nullable Tagging tagging,
    @Nullable String stateOf) {
  public boolean deletes() {
    return type.equals("tagging.removed") || type.equals("tagging.expired");
  }

  public boolean isAnEnd() {
    return type.equals("tagging.expired") || type.equals("tagging.deactivated");
  }

  public boolean isScheduled() {
    return actor.equals("schedule");
  }

  public boolean isByARule() {
    return tagging != null && tagging.key().tagger().startsWith("rule:");
  }
}
