package dev.tagyard.domain.catalog;

/**
 * How much of a tag is active in one tenant, or by how much a commit changes that.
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
