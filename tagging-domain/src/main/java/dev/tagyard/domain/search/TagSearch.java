package dev.tagyard.domain.search;

import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.domain.entity.EntityType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks for the tags of a catalog, custom and system. Each method returns a copy. */
public final class TagSearch implements Paged<TagSearch> {
  /** The order of the list. */
  public enum Sort {
    NAME,
    /** By how many entities have the tag, descending, then by name. */
    COUNT
  }

  private final String prefix;
  private final @Nullable EntityType entityType;
  private final @Nullable TagKind kind;
  private final boolean includesArchived;
  private final Sort sort;
  private final Paging paging;

  private TagSearch(
      String prefix,
      @Nullable EntityType entityType,
      @Nullable TagKind kind,
      boolean includesArchived,
      Sort sort,
      Paging paging) {
    this.prefix = prefix;
    this.entityType = entityType;
    this.kind = kind;
    this.includesArchived = includesArchived;
    this.sort = sort;
    this.paging = paging;
  }

  /** Every tag that is not archived, by name. */
  public static TagSearch everything() {
    return new TagSearch("", null, null, false, Sort.NAME, Paging.FIRST);
  }

  /** Only tags whose name or an alias starts with this, in any spelling. */
  public TagSearch startingWith(String typed) {
    return new TagSearch(Prefixes.of(typed), entityType, kind, includesArchived, sort, paging);
  }

  /** Only tags that may be applied to entities of this type. */
  public TagSearch allowedOn(String type) {
    return new TagSearch(prefix, EntityType.of(type), kind, includesArchived, sort, paging);
  }

  public TagSearch ofKind(TagKind newKind) {
    return new TagSearch(prefix, entityType, newKind, includesArchived, sort, paging);
  }

  public TagSearch includingArchived() {
    return new TagSearch(prefix, entityType, kind, true, sort, paging);
  }

  public TagSearch sortedBy(Sort newSort) {
    return new TagSearch(prefix, entityType, kind, includesArchived, newSort, paging);
  }

  @Override
  public TagSearch paging(Paging newPaging) {
    return new TagSearch(prefix, entityType, kind, includesArchived, sort, newPaging);
  }

  /** Whether the tag belongs in the list. */
  public boolean admits(Tag tag) {
    return (includesArchived || !tag.archived())
        && (kind == null || tag.kind() == kind)
        && (entityType == null || tag.entityTypes().allows(entityType))
        && tag.names().stream().anyMatch(name -> name.value().startsWith(prefix));
  }

  /** Normalised; empty for every name. */
  public String prefix() {
    return prefix;
  }

  /** Null for tags allowed on any type or on some. */
  public @Nullable EntityType entityType() {
    return entityType;
  }

  /** Null for both. */
  public @Nullable TagKind kind() {
    return kind;
  }

  public boolean includesArchived() {
    return includesArchived;
  }

  public Sort sort() {
    return sort;
  }

  @Override
  public Paging paging() {
    return paging;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TagSearch that && values().equals(that.values());
  }

  @Override
  public int hashCode() {
    return values().hashCode();
  }

  @Override
  public String toString() {
    return "TagSearch" + values();
  }

  private List<?> values() {
    return Arrays.asList(prefix, entityType, kind, includesArchived, sort, paging);
  }
}
