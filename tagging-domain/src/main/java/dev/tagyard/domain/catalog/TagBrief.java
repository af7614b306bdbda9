package dev.tagyard.domain.catalog;

import org.jspecify.annotations.Nullable;

/** A tag as it appears inside another record. */
public record TagBrief(TagId id, TagName name, String label, @Nullable String color) {
  public static TagBrief of(Tag tag) {
    return new TagBrief(tag.id(), tag.name(), tag.label(), tag.color());
  }
}
