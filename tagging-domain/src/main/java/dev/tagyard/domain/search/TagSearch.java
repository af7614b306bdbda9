package dev.tagyard.domain.search;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Field;
import dev.tagyard.domain.Internal;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.entity.EntityType;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Asks for the tags of a catalog, custom and system. Each method returns a copy. */
public final class TagSearch implements Paged<TagSearch> {
  /** The order of the list. */
  public enum Sort {
    NAME,
    /** By how many entities have the tag, descending, then by name. */
    COUNT
  }

  private String prefix = "";
  private @Nullable String text;
  private Field<TagRef> parent = Field.absent();
  private TagPattern.@Nullable InGroup group;
  private @Nullable EntityType entityType;
  private @Nullable TagKind kind;
  private boolean includesArchived;
  private Sort sort = Sort.NAME;
  private Paging paging = Paging.FIRST;

  private TagSearch() {}

  /** Every tag that is not archived, by name. */
  public static TagSearch everything() {
    return new TagSearch();
  }

  /** Only tags whose name or an alias starts with this, in any spelling. */
  public TagSearch startingWith(String typed) {
    return with(search -> search.prefix = Prefixes.of(typed));
  }

  /**
   * Typeahead: only tags that someone who typed this may mean, the likeliest first, whatever the
   * sort.
   */
  public TagSearch matching(String typed) {
    Text.requireProse(
        "search", Text.requireAtMost("search", typed, TagName.MAX_BYTES, Code.INVALID_REQUEST));
    return with(search -> search.text = typed);
  }

  /** Only the children of the tag with this name, alias or id. */
  public TagSearch childrenOf(String tag) {
    return with(search -> search.parent = Field.of(TagRef.parse(tag)));
  }

  /** Only tags that have no parent. */
  public TagSearch roots() {
    return with(search -> search.parent = Field.of(null));
  }

  public TagSearch inGroup(String name) {
    return with(search -> search.group = TagPattern.InGroup.parse(name));
  }

  /** Only tags that may be applied to entities of this type. */
  public TagSearch allowedOn(String type) {
    return with(search -> search.entityType = EntityType.of(type));
  }

  public TagSearch ofKind(TagKind newKind) {
    return with(search -> search.kind = newKind);
  }

  public TagSearch includingArchived() {
    return with(search -> search.includesArchived = true);
  }

  public TagSearch sortedBy(Sort newSort) {
    return with(search -> search.sort = newSort);
  }

  @Override
  public TagSearch paging(Paging newPaging) {
    return with(search -> search.paging = newPaging);
  }

  /** Whether the tag passes every filter but {@link #parent} and {@link #text}. */
  @Internal
  public boolean admits(Tag tag) {
    return (includesArchived || !tag.archived())
        && (kind == null || tag.kind() == kind)
        && (entityType == null || tag.entityTypes().allows(entityType))
        && (group == null || group.fits(tag))
        && (prefix.isEmpty()
            || tag.names().stream().anyMatch(name -> name.value().startsWith(prefix)));
  }

  /** Normalised; empty for every name. */
  public String prefix() {
    return prefix;
  }

  /** What was typed; null unless this is a typeahead. */
  public @Nullable String text() {
    return text;
  }

  /** Left out for tags under any parent or none, and null for the roots. */
  public Field<TagRef> parent() {
    return parent;
  }

  /** Normalised; null for tags in any group or none. */
  public @Nullable String group() {
    return group == null ? null : group.groupKey();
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
    return Arrays.asList(
        prefix, text, parent, group, entityType, kind, includesArchived, sort, paging);
  }

  private TagSearch with(Consumer<TagSearch> change) {
    var copy = new TagSearch();
    copy.prefix = prefix;
    copy.text = text;
    copy.parent = parent;
    copy.group = group;
    copy.entityType = entityType;
    copy.kind = kind;
    copy.includesArchived = includesArchived;
    copy.sort = sort;
    copy.paging = paging;
    change.accept(copy);
    return copy;
  }
}
