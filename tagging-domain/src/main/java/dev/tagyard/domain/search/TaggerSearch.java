package dev.tagyard.domain.search;

import dev.tagyard.domain.Order;
import dev.tagyard.domain.Page;

/**
 * Asks for the taggers whose tags in scope satisfy a condition, by id. Each method returns a copy.
 *
 * @param needsEveryEntity whether a tagger must have tagged each entity in the scope
 * @param wantsTotal whether to count the whole list
 */
public record TaggerSearch(
    Criteria criteria,
    Scope scope,
    boolean needsEveryEntity,
    Order order,
    boolean wantsTotal,
    Paging paging)
    implements Conditional<TaggerSearch>, Scoped<TaggerSearch>, Paged<TaggerSearch> {
  /** Every tagger with an active tagging. */
  public static TaggerSearch everything() {
    return where("");
  }

  /** Takes a query as {@link Condition#parse} reads it. */
  public static TaggerSearch where(String query) {
    Criteria criteria = Criteria.of(Condition.parse(query));
    return new TaggerSearch(criteria, Scope.EVERYTHING, false, Order.ASC, false, Paging.FIRST);
  }

  /** Only taggers who have tagged each entity given to {@link #on}. */
  public TaggerSearch everyEntity() {
    return new TaggerSearch(criteria, scope, true, order, wantsTotal, paging);
  }

  public TaggerSearch order(Order newOrder) {
    return new TaggerSearch(criteria, scope, needsEveryEntity, newOrder, wantsTotal, paging);
  }

  /** Also asks for the exact {@link Page#total}. */
  public TaggerSearch counted() {
    return new TaggerSearch(criteria, scope, needsEveryEntity, order, true, paging);
  }

  @Override
  public TaggerSearch criteria(Criteria newCriteria) {
    return new TaggerSearch(newCriteria, scope, needsEveryEntity, order, wantsTotal, paging);
  }

  @Override
  public TaggerSearch scope(Scope newScope) {
    return new TaggerSearch(criteria, newScope, needsEveryEntity, order, wantsTotal, paging);
  }

  @Override
  public TaggerSearch paging(Paging newPaging) {
    return new TaggerSearch(criteria, scope, needsEveryEntity, order, wantsTotal, newPaging);
  }
}
