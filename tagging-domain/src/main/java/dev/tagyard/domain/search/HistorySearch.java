package dev.tagyard.domain.search;

import dev.tagyard.domain.Internal;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.entity.EntityRef;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Asks for one entity's events, newest first. Each method returns a copy.
 *
 * <pre>{@code HistorySearch.of(deal).ofTag("hot-lead").from(quarterStart)}</pre>
 */
public record HistorySearch(EntityRef entity, List<TagRef> tags, TimeRange time, Paging paging)
    implements Paged<HistorySearch> {
  @Internal
  public HistorySearch {
    tags = List.copyOf(tags);
  }

  public static HistorySearch of(EntityRef entity) {
    return new HistorySearch(entity, List.of(), TimeRange.ALWAYS, Paging.FIRST);
  }

  /** Only the events about any of these tags. */
  public HistorySearch ofTag(String... any) {
    return new HistorySearch(entity, Criteria.refs(any), time, paging);
  }

  /** Only the events that took effect at or after this time. */
  public HistorySearch from(@Nullable Instant start) {
    return new HistorySearch(entity, tags, new TimeRange(start, time.to()), paging);
  }

  /** Only the events that took effect before this time. */
  public HistorySearch to(@Nullable Instant end) {
    return new HistorySearch(entity, tags, new TimeRange(time.from(), end), paging);
  }

  @Override
  public HistorySearch paging(Paging newPaging) {
    return new HistorySearch(entity, tags, time, newPaging);
  }
}
