package dev.tagyard.domain.tagging;

import dev.tagyard.domain.catalog.TagCounts;
import org.jspecify.annotations.Nullable;

/**
 * How many taggings of one tag an entity holds.
 *
 * @param active those that are active
 * @param stored those of any status
 */
public record Tally(int active, int stored) {
  public static final Tally NONE = new Tally(0, 0);

  /** The tally of one tagging, or zero if it is null. */
  public static Tally of(@Nullable Tagging tagging) {
    return tagging == null ? NONE : new Tally(tagging.isActive() ? 1 : 0, 1);
  }

  public Tally plus(Tally other) {
    return new Tally(active + other.active, stored + other.stored);
  }

  public Tally minus(Tally other) {
    return new Tally(active - other.active, stored - other.stored);
  }

  /** What it adds to the tag's counts. */
  public TagCounts counts() {
    return new TagCounts(active > 0 ? 1 : 0, active);
  }
}
