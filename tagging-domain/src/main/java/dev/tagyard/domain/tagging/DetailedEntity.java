package dev.tagyard.domain.tagging;

import java.util.List;

/**
 * An entity with its taggings, of any status.
 *
 * @param taggings by tag name and then tagger; if there are over 100, those of the oldest tags
 * @param moreTaggings whether it has others
 */
public record DetailedEntity(Entity entity, List<NamedTagging> taggings, boolean moreTaggings) {
  public DetailedEntity {
    taggings = List.copyOf(taggings);
  }
}
