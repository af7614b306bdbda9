package dev.tagyard.domain.search;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Internal;
import dev.tagyard.domain.Order;
import dev.tagyard.domain.Page;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.domain.schedule.Times;
import dev.tagyard.domain.tagging.Tagging;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Asks for taggings of any status, by one of their times. Ties go by entity, tag id, then tagger.
 * Each method returns a copy; an empty list or set keeps everything.
 */
public final class TaggingSearch implements Scoped<TaggingSearch>, Paged<TaggingSearch> {
  /** The time to list by. Taggings that lack it are left out. */
  public enum Time {
    /** Needs a tag, an entity or a tagger to narrow it. */
    APPLIED,
    START,
    END;

    public Optional<Instant> of(Tagging tagging) {
      return switch (this) {
        case APPLIED -> Optional.of(tagging.appliedAt());
        case START -> Optional.ofNullable(tagging.schedule().startsAt());
        case END -> Optional.ofNullable(tagging.schedule().endsAt());
      };
    }
  }

  private final Time time;
  private final List<TagRef> tags;
  private final Scope scope;
  private final Set<Status> statuses;
  private final @Nullable Instant from;
  private final @Nullable Instant to;
  private final Order order;
  private final boolean wantsTotal;
  private final Paging paging;

  private TaggingSearch(
      Time time,
      List<TagRef> tags,
      Scope scope,
      Set<Status> statuses,
      @Nullable Instant from,
      @Nullable Instant to,
      Order order,
      boolean wantsTotal,
      Paging paging) {
    tags = List.copyOf(tags);
    statuses = Set.copyOf(statuses);
    from = from == null ? null : Times.require("from", from);
    to = to == null ? null : Times.require("to", to);
    this.time = time;
    this.tags = tags;
    this.scope = scope;
    this.statuses = statuses;
    this.from = from;
    this.to = to;
    this.order = order;
    this.wantsTotal = wantsTotal;
    this.paging = paging;
  }

  public static TaggingSearch orderedBy(Time time) {
    return new TaggingSearch(
        time, List.of(), Scope.EVERYTHING, Set.of(), null, null, Order.ASC, false, Paging.FIRST);
  }

  /** Keeps taggings of any of these tags. */
  public TaggingSearch ofTag(String... names) {
    return new TaggingSearch(
        time, Criteria.refs(names), scope, statuses, from, to, order, wantsTotal, paging);
  }

  /** Keeps taggings with any of these statuses. */
  public TaggingSearch withStatus(Status... wanted) {
    return new TaggingSearch(
        time, tags, scope, Set.copyOf(List.of(wanted)), from, to, order, wantsTotal, paging);
  }

  public TaggingSearch from(@Nullable Instant inclusive) {
    return new TaggingSearch(time, tags, scope, statuses, inclusive, to, order, wantsTotal, paging);
  }

  public TaggingSearch to(@Nullable Instant exclusive) {
    return new TaggingSearch(
        time, tags, scope, statuses, from, exclusive, order, wantsTotal, paging);
  }

  public TaggingSearch order(Order newOrder) {
    return new TaggingSearch(time, tags, scope, statuses, from, to, newOrder, wantsTotal, paging);
  }

  /** Also asks for the exact {@link Page#total}. */
  public TaggingSearch counted() {
    return new TaggingSearch(time, tags, scope, statuses, from, to, order, true, paging);
  }

  @Override
  public TaggingSearch scope(Scope newScope) {
    return new TaggingSearch(time, tags, newScope, statuses, from, to, order, wantsTotal, paging);
  }

  @Override
  public TaggingSearch paging(Paging newPaging) {
    return new TaggingSearch(time, tags, scope, statuses, from, to, order, wantsTotal, newPaging);
  }

  /** Refuses a list by applied time that has no tag, entity or tagger: no store index serves it. */
  @Internal
  public TaggingSearch requireAnswerable() {
    if (time == Time.APPLIED
        && tags.isEmpty()
        && scope.entities().isEmpty()
        && scope.taggers().isEmpty()) {
      throw Code.INVALID_REQUEST.refusal(
          "taggings by applied time need a tag, an entity or a tagger; give one, or list by start"
              + " or end");
    }
    return this;
  }

  public Time time() {
    return time;
  }

  public List<TagRef> tags() {
    return tags;
  }

  @Override
  public Scope scope() {
    return scope;
  }

  public Set<Status> statuses() {
    return statuses;
  }

  /** Inclusive; null for no lower bound. */
  public @Nullable Instant from() {
    return from;
  }

  /** Exclusive; null for no upper bound. */
  public @Nullable Instant to() {
    return to;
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
    return other instanceof TaggingSearch that && values().equals(that.values());
  }

  @Override
  public int hashCode() {
    return values().hashCode();
  }

  @Override
  public String toString() {
    return "TaggingSearch" + values();
  }

  private List<?> values() {
    return Arrays.asList(time, tags, scope, statuses, from, to, order, wantsTotal, paging);
  }
}
