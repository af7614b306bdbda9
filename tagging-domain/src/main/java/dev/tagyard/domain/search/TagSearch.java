package dev.tagyard.domain.search;

import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.domain.entity.EntityType;
import org.jspecify.annotations.Nullable;

/**
 * Asks for the tags of a catalog, custom and system. Each method returns a copy.
 *
 * @param prefix normalised; empty for every name
 * @param entityType null for tags allowed on any type or on some
 * @param kind null for both
 */
public record TagSearch(
    String prefix,
    @Nullable EntityType entityType,
    @Nullable TagKind kind,
    boolean includesArchived,
    Sort sort,
    Paging paging)
    implements Paged<TagSearch> {
  /** The order of the list. */
  public enum Sort {
    NAME,
    /** By how many entities have the tag, descending, then by name. */
    COUNT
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
}
