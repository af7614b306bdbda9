package dev.tagyard.domain.tagging;

import dev.tagyard.domain.catalog.TagSpelling;
import java.util.List;

/** Replaces all of one tagger's tags on an entity with these. Other taggers' taggings stay. */
public record Replace(Apply with) implements Operation {
  @Override
  public List<TagSpelling> tags() {
    return with.tags();
  }
}
