package dev.tagyard.domain.catalog;

/**
 * A tag's counts in one tenant, or the amount by which a commit changes them.
 *
 * @param entities those that have the tag
 * @param taggings its active taggings
 */
public record TagCounts(long entities, long taggings) {
  public static final TagCounts ZERO = new TagCounts(0, 0);

  public TagCounts plus(TagCounts other) {
    return new TagCounts(entities + other.entities, taggings + other.taggings);
  }

  public TagCounts negated() {
    return new TagCounts(-entities, -taggings);
  }
}
