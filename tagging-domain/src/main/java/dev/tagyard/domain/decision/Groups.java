package dev.tagyard.domain.decision;

import static java.util.Objects.requireNonNullElse;

import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagName;
import org.jspecify.annotations.Nullable;

/** Decides which tags exclude each other. Group names are compared normalised, like tag names. */
final class Groups {
  private Groups() {}

  /** The same for every spelling of the tag's group; null if it is in none. */
  static @Nullable String keyOf(Tag tag) {
    String group = tag.group();
    return group == null ? null : TagName.normalize(group);
  }

  /** The source and the target of a merge count as one tag, so they do not exclude each other. */
  static boolean excludeEachOther(Tag first, Tag second) {
    String group = keyOf(first);
    return group != null && group.equals(keyOf(second)) && !finalId(first).equals(finalId(second));
  }

  private static TagId finalId(Tag tag) {
    return requireNonNullElse(tag.mergingInto(), tag.id());
  }
}
