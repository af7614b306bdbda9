package dev.tagyard.engine.internal.query.selection;

import dev.tagyard.domain.catalog.TagId;
import java.util.Set;

/** The tags that a term stands for. */
public final class TagSet {
  /** For {@code *}, whose tags need not be listed. */
  public static final TagSet ALL = new TagSet(Set.of());

  private final Set<TagId> ids;

  public TagSet(Set<TagId> ids) {
    this.ids = ids;
  }

  public boolean isAll() {
    return equals(ALL);
  }

  /** Empty for {@link #ALL}. */
  public Set<TagId> ids() {
    return ids;
  }

  public boolean contains(TagId tag) {
    return isAll() || ids.contains(tag);
  }

  boolean containsAny(Set<TagId> tags) {
    return tags.stream().anyMatch(this::contains);
  }
}
