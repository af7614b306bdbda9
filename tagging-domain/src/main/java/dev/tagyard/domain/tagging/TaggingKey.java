package dev.tagyard.domain.tagging;

import static java.util.Comparator.comparing;

import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.entity.EntityRef;
import java.util.Comparator;

/** What identifies a tagging. Keys sort by entity, tag id, then tagger. */
public record TaggingKey(EntityRef entity, TagId tag, Tagger tagger)
    implements Comparable<TaggingKey> {
  private static final Comparator<TaggingKey> ORDER =
      comparing(TaggingKey::entity)
          .thenComparing(TaggingKey::tag)
          .thenComparing(TaggingKey::tagger);

  @Override
  public int compareTo(TaggingKey other) {
    return ORDER.compare(this, other);
  }
}
