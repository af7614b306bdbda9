package dev.tagyard.domain.search;

import dev.tagyard.domain.entity.EntityRef;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An entity, with the value that a search was sorted by. That value comes from its taggings of the
 * tags that the condition asks for, or from all its taggings in scope if it has none of those.
 *
 * @param taggedAt the latest time that one of them was applied; null if it has none, or if the
 *     search was sorted otherwise
 * @param taggings how many they are; null if the search was sorted otherwise
 */
public record RankedEntity(EntityRef entity, @Nullable Instant taggedAt, @Nullable Long taggings) {
  /** What to sort entities by. */
  public enum By {
    /** The most recently tagged first. */
    TAGGED_AT,
    /** The most often tagged first. */
    TAGGINGS
  }
}
