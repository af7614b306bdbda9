package dev.tagyard.domain.search;

import dev.tagyard.domain.Limits;
import dev.tagyard.domain.Order;
import dev.tagyard.domain.Page;
import dev.tagyard.domain.entity.EntityRef;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Asks for the entities whose tags in scope satisfy a condition, in entity order. Each method
 * returns a copy.
 *
 * <pre>{@code Search.where("hot-lead AND NOT lost").ofType("deal").limit(20).counted()}</pre>
 */
public final class Search implements Conditional<Search>, Scoped<Search>, Paged<Search> {
  private final Criteria criteria;
  private final Scope scope;
  private final boolean needsEveryTagger;
  private final @Nullable List<EntityRef> candidates;
  private final Order order;
  private final boolean wantsTotal;
  private final Paging paging;

  private Search(
      Criteria criteria,
      Scope scope,
      boolean needsEveryTagger,
      @Nullable List<EntityRef> candidates,
      Order order,
      boolean wantsTotal,
      Paging paging) {
    if (candidates != null) {
      Limits.requireRequestWithin(Limits.ENTITIES_PER_CALL, candidates.size(), "entities in among");
      candidates = candidates.stream().distinct().toList();
    }
    this.criteria = criteria;
    this.scope = scope;
    this.needsEveryTagger = needsEveryTagger;
    this.candidates = candidates;
    this.order = order;
    this.wantsTotal = wantsTotal;
    this.paging = paging;
  }

  /** Every entity that has a tag or a state. */
  public static Search everything() {
    return where("");
  }

  /** Takes a query as {@link Condition#parse} reads it. */
  public static Search where(String query) {
    Criteria criteria = Criteria.of(Condition.parse(query));
    return new Search(criteria, Scope.EVERYTHING, false, null, Order.ASC, false, Paging.FIRST);
  }

  /** Only entities that each tagger given to {@link #by} has tagged. */
  public Search everyTagger() {
    return new Search(criteria, scope, true, candidates, order, wantsTotal, paging);
  }

  /** Makes these the candidates, tagged or not, each once, in this order. */
  public Search among(List<EntityRef> entities) {
    return new Search(criteria, scope, needsEveryTagger, entities, order, wantsTotal, paging);
  }

  public Search order(Order newOrder) {
    return new Search(criteria, scope, needsEveryTagger, candidates, newOrder, wantsTotal, paging);
  }

  /** Also asks for the exact {@link Page#total}. */
  public Search counted() {
    return new Search(criteria, scope, needsEveryTagger, candidates, order, true, paging);
  }

  @Override
  public Search criteria(Criteria newCriteria) {
    return new Search(newCriteria, scope, needsEveryTagger, candidates, order, wantsTotal, paging);
  }

  @Override
  public Search scope(Scope newScope) {
    return new Search(criteria, newScope, needsEveryTagger, candidates, order, wantsTotal, paging);
  }

  @Override
  public Search paging(Paging newPaging) {
    return new Search(criteria, scope, needsEveryTagger, candidates, order, wantsTotal, newPaging);
  }

  @Override
  public Criteria criteria() {
    return criteria;
  }

  @Override
  public Scope scope() {
    return scope;
  }

  /** Whether each tagger in the scope must have tagged an entity. */
  public boolean needsEveryTagger() {
    return needsEveryTagger;
  }

  /** Null for every entity with a tagging in scope or, unless the scope names taggers, a state. */
  public @Nullable List<EntityRef> candidates() {
    return candidates;
  }

  public Order order() {
    return order;
  }

  /** Whether to count the whole list. */
  public boolean wantsTotal() {
    return wantsTotal;
  }

  @Override
  public Paging paging() {
    return paging;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Search that && values().equals(that.values());
  }

  @Override
  public int hashCode() {
    return values().hashCode();
  }

  @Override
  public String toString() {
    return "Search" + values();
  }

  private List<?> values() {
    return Arrays.asList(criteria, scope, needsEveryTagger, candidates, order, wantsTotal, paging);
  }
}
