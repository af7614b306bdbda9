package dev.tagyard.engine.internal.query.index;

import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.engine.internal.query.selection.Ranking;
import org.jspecify.annotations.Nullable;

/** A tag's posting, with the record and the count of taggings that ranking needs. */
final class IndexedTag extends Posting<TagId> {
  private long taggings;
  private @Nullable Tag record;

  IndexedTag(TagId id, int number) {
    super(id, number);
  }

  long taggings() {
    return taggings;
  }

  void countTaggings(int change) {
    taggings += change;
  }

  /**
   * Only the fields that questions use. Null for a system tag, which is in another tenant's log.
   */
  @Nullable Tag record() {
    return record;
  }

  void setRecord(@Nullable Tag next) {
    record = next;
  }

  void offerTo(Ranking ranking, long count) {
    if (record == null) {
      ranking.defer(key(), count);
    } else {
      ranking.offer(record, count);
    }
  }
}
