package dev.tagyard.domain.tagging;

import dev.tagyard.domain.catalog.TagSpelling;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Removes tags from an entity. Removing what is not there succeeds. */
public final class Remove implements Operation {
  private final List<TagSpelling> tags;
  private final @Nullable Tagger tagger;

  private Remove(List<TagSpelling> tags, @Nullable Tagger tagger) {
    tags = List.copyOf(tags);
    this.tags = tags;
    this.tagger = tagger;
  }

  public static Remove tags(String... tags) {
    return tags(List.of(tags));
  }

  public static Remove tags(Collection<String> tags) {
    return new Remove(TagSpelling.allOf(tags), null);
  }

  /** Only this tagger's. */
  public Remove by(String taggerId) {
    return new Remove(tags, Tagger.of(taggerId));
  }

  @Override
  public List<TagSpelling> tags() {
    return tags;
  }

  /** Null for every tagger's. */
  public @Nullable Tagger tagger() {
    return tagger;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Remove that && values().equals(that.values());
  }

  @Override
  public int hashCode() {
    return values().hashCode();
  }

  @Override
  public String toString() {
    return "Remove" + values();
  }

  private List<?> values() {
    return Arrays.asList(tags, tagger);
  }
}
