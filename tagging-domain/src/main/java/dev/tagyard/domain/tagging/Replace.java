package dev.tagyard.domain.tagging;

import dev.tagyard.domain.catalog.TagSpelling;
import java.util.List;

/** Makes some tags, or none, one tagger's whole set on an entity. Other taggers' stay. */
public record Replace(Apply with) implements Operation {
  @Override
  public List<TagSpelling> tags() {
    return with.tags();
  }
}
