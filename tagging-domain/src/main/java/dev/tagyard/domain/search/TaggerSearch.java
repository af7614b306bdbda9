package dev.tagyard.domain.search;

import dev.tagyard.domain.Order;
import dev.tagyard.domain.Page;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Asks for the taggers whose tags in scope satisfy a condition, by id. Each method returns a copy.
 */
public final class TaggerSearch
    implements Conditional<TaggerSearch>, Scoped<TaggerSearch>, Paged<TaggerSearch> {
  private final Criteria criteria;
  private final Scope scope;
  private final boolean needsEveryEntity;
  private final Order order;
  private final boolean wantsTotal;
  private final Paging paging;

  private TaggerSearch(
      Criteria criteria,
      Scope scope,
      boolean needsEveryEntity,
      Order order,
      boolean wantsTotal,
      Paging paging) {
    this.criteria = criteria;
    this.scope = scope;
    this.needsEveryEntity = needsEveryEntity;
    this.order = order;
    this.wantsTotal = wantsTotal;
    this.paging = paging;
  }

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

  @Override
  public Criteria criteria() {
    return criteria;
  }

  @Override
  public Scope scope() {
    return scope;
  }

  /** Whether a tagger must have tagged each entity in the scope. */
  public boolean needsEveryEntity() {
    return needsEveryEntity;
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
    return other instanceof TaggerSearch that && values().equals(that.values());
  }

  @Override
  public int hashCode() {
    return values().hashCode();
  }

  @Override
  public String toString() {
    return "TaggerSearch" + values();
  }

  private List<?> values() {
    return Arrays.asList(criteria, scope, needsEveryEntity, order, wantsTotal, paging);
  }
}
