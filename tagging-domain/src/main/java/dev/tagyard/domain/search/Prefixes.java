package dev.tagyard.domain.search;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.catalog.TagName;

/** Validates prefixes of tag names. Unlike a name, a prefix may be empty, or a dot. */
final class Prefixes {
  private Prefixes() {}

  static String of(String typed) {
    String prefix = TagName.normalize(typed);
    Text.requireAtMost("prefix", prefix, TagName.MAX_BYTES, Code.INVALID_REQUEST);
    return prefix.isEmpty() ? prefix : Text.requireLine("prefix", prefix);
  }
}
