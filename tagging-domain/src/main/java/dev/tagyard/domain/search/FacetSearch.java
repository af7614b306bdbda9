package dev.tagyard.domain.search;

/**
 * Asks for the tags on the entities that a {@link Search} would give, by count descending, then
 * name. The page's total is the number of those entities. Each method returns a copy.
 *
 * @param needsEveryTagger as in {@link Search}
 * @param prefix normalised; empty for every name
 */
public record FacetSearch(
    Criteria criteria,
    Scope scope,
    boolean needsEveryTagger,
    Unit unit,
    String prefix,
    Paging paging)
    implements Conditional<FacetSearch>, Scoped<FacetSearch>, Paged<FacetSearch> {
  /** What a facet counts. */
  public enum Unit {
    /** Entities that have a tagging of the tag within the {@link Scope}. */
    ENTITIES,
    /** Those entities' taggings of the tag within the {@link Scope}. */
    TAGGINGS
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
}
