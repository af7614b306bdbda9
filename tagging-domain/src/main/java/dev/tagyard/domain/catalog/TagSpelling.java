package dev.tagyard.domain.catalog;

import dev.tagyard.domain.Limits;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A reference to a tag in a request, with the text that the caller typed.
 *
 * @param typed becomes the label, if the request creates the tag
 */
public record TagSpelling(TagRef ref, String typed) {
  public static TagSpelling of(String typed) {
    return new TagSpelling(TagRef.parse(typed), typed);
  }

  /** Reads the tags of one request, and keeps the first spelling of each name. */
  public static List<TagSpelling> allOf(Collection<String> typed) {
    Limits.requireRequestWithin(Limits.TAGS_PER_APPLY, typed.size(), "tags");
    Map<TagRef, TagSpelling> spellings = new LinkedHashMap<>();
    for (String text : typed) {
      TagSpelling spelling = of(text);
      spellings.putIfAbsent(spelling.ref(), spelling);
    }
    return List.copyOf(spellings.values());
  }
}
