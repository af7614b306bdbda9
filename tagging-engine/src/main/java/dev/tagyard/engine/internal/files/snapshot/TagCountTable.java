package dev.tagyard.engine.internal.files.snapshot;

import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.catalog.TagId;
import java.util.List;

/** Counts for any number of tags. */
public final class TagCountTable {
  private final Spool.Table<TagCounts> table;

  public TagCountTable(Spool spool) {
    table =
        spool.table(
            counts -> List.of(Long.toString(counts.entities()), Long.toString(counts.taggings())),
            texts -> new TagCounts(Long.parseLong(texts.get(0)), Long.parseLong(texts.get(1))));
  }

  public TagCounts get(TagId tag) {
    return table.get(List.of(tag.value())).orElse(TagCounts.ZERO);
  }

  public void put(TagId tag, TagCounts counts) {
    table.put(List.of(tag.value()), counts);
  }
}
