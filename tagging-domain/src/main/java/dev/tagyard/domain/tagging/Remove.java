package dev.tagyard.domain.tagging;

import dev.tagyard.domain.catalog.TagSpelling;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Removes tags from an entity. Removing what is not there succeeds.
 *
 * @param tagger null for every tagger's
 */
public record Remove(List<TagSpelling> tags, @Nullable Tagger tagger) implements Operation {
  public Remove {
    tags = List.copyOf(tags);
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
}
