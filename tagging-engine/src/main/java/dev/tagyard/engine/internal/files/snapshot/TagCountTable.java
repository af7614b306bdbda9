package dev.tagyard.engine.internal.files.snapshot;

import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.catalog.TagId;
import java.util.List;

/** Counts for any number of tags. */
public final class TagCountTable {
  private final Spool.Table<TagCounts> table;
  private final Spool.Table<Long> pending;

  public TagCountTable(Spool spool) {
    pending = spool.table(count -> List.of(count.toString()), texts -> Long.valueOf(texts.get(0)));
    table =
        spool.table(
            counts -> List.of(Long.toString(counts.entities()), Long.toString(counts.taggings())),
            texts -> new TagCounts(Long.parseLong(texts.get(0)), Long.parseLong(texts.get(1))));
  }

  public TagCounts get(TagId tag) {
    return table.get(List.of(tag.value())).orElse(TagCounts.ZERO);
  }

  public long pending(TagId tag) {
    return pending.get(List.of(tag.value())).orElse(0L);
  }

  public void putPending(TagId tag, long count) {
    pending.put(List.of(tag.value()), count);
  }

  public void put(TagId tag, TagCounts counts) {
    table.put(List.of(tag.value()), counts);
  }
}
