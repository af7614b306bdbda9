package dev.tagyard.domain.search;

import dev.tagyard.domain.Field;
import dev.tagyard.domain.catalog.TagRef;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Asks for the tags on the entities that a {@link Search} would give, by count descending, then
 * name. The page's total is the number of those entities. Each method returns a copy.
 */
public final class FacetSearch
    implements Conditional<FacetSearch>, Scoped<FacetSearch>, Paged<FacetSearch> {
  /** What a facet counts. */
  public enum Unit {
    /** Entities that have a tagging of the tag within the {@link Scope}. */
    ENTITIES,
    /** Those entities' taggings of the tag within the {@link Scope}. */
    TAGGINGS
  }

  private Criteria criteria = Criteria.NONE;
  private Scope scope = Scope.EVERYTHING;
  private TimeRange applied = TimeRange.ALWAYS;
  private boolean needsEveryTagger;
  private Unit unit = Unit.ENTITIES;
  private String prefix = "";
  private Field<TagRef> parent = Field.absent();
  private Paging paging = Paging.FIRST;

  private FacetSearch() {}

  /** The tag cloud. */
  public static FacetSearch everything() {
    return new FacetSearch();
  }

  /** Takes a query as {@link Condition#parse} reads it. With one tag, it gives the related tags. */
  public static FacetSearch where(String query) {
    return everything().criteria(Criteria.of(Condition.parse(query)));
  }

  /** Only on entities that each tagger given to {@link #by} has tagged. */
  public FacetSearch everyTagger() {
    return with(search -> search.needsEveryTagger = true);
  }

  public FacetSearch counting(Unit newUnit) {
    return with(search -> search.unit = newUnit);
  }

  /** Only tags whose name starts with this, in any spelling. */
  public FacetSearch startingWith(String typed) {
    return with(search -> search.prefix = Prefixes.of(typed));
  }

  /** Counts each child of this tag together with all below it. */
  public FacetSearch childrenOf(String tag) {
    return with(search -> search.parent = Field.of(TagRef.parse(tag)));
  }

  /** Counts each tag that has no parent together with all below it. */
  public FacetSearch roots() {
    return with(search -> search.parent = Field.of(null));
  }

  /** Keeps only taggings that were applied at this time or later. */
  public FacetSearch from(@Nullable Instant inclusive) {
    return with(search -> search.applied = new TimeRange(inclusive, applied.to()));
  }

  /** Keeps only taggings that were applied before this time. */
  public FacetSearch to(@Nullable Instant exclusive) {
    return with(search -> search.applied = new TimeRange(applied.from(), exclusive));
  }

  @Override
  public FacetSearch criteria(Criteria newCriteria) {
    return with(search -> search.criteria = newCriteria);
  }

  @Override
  public FacetSearch scope(Scope newScope) {
    return with(search -> search.scope = newScope);
  }

  @Override
  public FacetSearch paging(Paging newPaging) {
    return with(search -> search.paging = newPaging);
  }

  @Override
  public Criteria criteria() {
    return criteria;
  }

  @Override
  public Scope scope() {
    return scope;
  }

  /** When the taggings that count were applied. */
  public TimeRange applied() {
    return applied;
  }

  /** As in {@link Search}. */
  public boolean needsEveryTagger() {
    return needsEveryTagger;
  }

  public Unit unit() {
    return unit;
  }

  /** Normalised; empty for every name. */
  public String prefix() {
    return prefix;
  }

  /** Left out to count each tag by itself, and null to count by the roots. */
  public Field<TagRef> parent() {
    return parent;
  }

  @Override
  public Paging paging() {
    return paging;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FacetSearch that && values().equals(that.values());
  }

  @Override
  public int hashCode() {
    return values().hashCode();
  }

  @Override
  public String toString() {
    return "FacetSearch" + values();
  }

  private List<?> values() {
    return Arrays.asList(criteria, scope, applied, needsEveryTagger, unit, prefix, parent, paging);
  }

  private FacetSearch with(Consumer<FacetSearch> change) {
    var copy = new FacetSearch();
    copy.criteria = criteria;
    copy.scope = scope;
    copy.applied = applied;
    copy.needsEveryTagger = needsEveryTagger;
    copy.unit = unit;
    copy.prefix = prefix;
    copy.parent = parent;
    copy.paging = paging;
    change.accept(copy);
    return copy;
  }
}
