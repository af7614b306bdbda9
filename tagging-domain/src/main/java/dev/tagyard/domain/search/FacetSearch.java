package dev.tagyard.domain.search;

import java.util.Arrays;
import java.util.List;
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

  private final Criteria criteria;
  private final Scope scope;
  private final boolean needsEveryTagger;
  private final Unit unit;
  private final String prefix;
  private final Paging paging;

  private FacetSearch(
      Criteria criteria,
      Scope scope,
      boolean needsEveryTagger,
      Unit unit,
      String prefix,
      Paging paging) {
    this.criteria = criteria;
    this.scope = scope;
    this.needsEveryTagger = needsEveryTagger;
    this.unit = unit;
    this.prefix = prefix;
    this.paging = paging;
  }

  /** The tag cloud. */
  public static FacetSearch everything() {
    return where("");
  }

  /** Takes a query as {@link Condition#parse} reads it. With one tag, it gives the related tags. */
  public static FacetSearch where(String query) {
    Criteria criteria = Criteria.of(Condition.parse(query));
    return new FacetSearch(criteria, Scope.EVERYTHING, false, Unit.ENTITIES, "", Paging.FIRST);
  }

  /** Only on entities that each tagger given to {@link #by} has tagged. */
  public FacetSearch everyTagger() {
    return new FacetSearch(criteria, scope, true, unit, prefix, paging);
  }

  public FacetSearch counting(Unit newUnit) {
    return new FacetSearch(criteria, scope, needsEveryTagger, newUnit, prefix, paging);
  }

  /** Only tags whose name starts with this, in any spelling. */
  public FacetSearch startingWith(String typed) {
    return new FacetSearch(criteria, scope, needsEveryTagger, unit, Prefixes.of(typed), paging);
  }

  @Override
  public FacetSearch criteria(Criteria newCriteria) {
    return new FacetSearch(newCriteria, scope, needsEveryTagger, unit, prefix, paging);
  }

  @Override
  public FacetSearch scope(Scope newScope) {
    return new FacetSearch(criteria, newScope, needsEveryTagger, unit, prefix, paging);
  }

  @Override
  public FacetSearch paging(Paging newPaging) {
    return new FacetSearch(criteria, scope, needsEveryTagger, unit, prefix, newPaging);
  }

  @Override
  public Criteria criteria() {
    return criteria;
  }

  @Override
  public Scope scope() {
    return scope;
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
    return Arrays.asList(criteria, scope, needsEveryTagger, unit, prefix, paging);
  }
}
