package dev.tagyard.domain.tagging;

import java.util.List;

/**
 * An entity with its taggings, of any status.
 *
 * @param taggings up to 100, by tag name and then tagger
 * @param moreTaggings whether it has others
 */
public record DetailedEntity(Entity entity, List<NamedTagging> taggings, boolean moreTaggings) {
  public DetailedEntity {
    taggings = List.copyOf(taggings);
  }
}
