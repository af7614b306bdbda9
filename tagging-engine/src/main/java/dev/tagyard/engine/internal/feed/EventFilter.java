package dev.tagyard.engine.internal.feed;

import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagBrief;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.search.HistorySearch;
import dev.tagyard.domain.tagging.Effect;
import dev.tagyard.engine.event.Checkpoint;
import dev.tagyard.engine.event.EventQuery;
import dev.tagyard.engine.event.EventTypes;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.internal.support.log.ClockSetbacks;
import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A query's filters, with its tags looked up.
 *
 * @param tags an id for each tag that exists, which finds its events under any name. One that is
 *     deleted, or not yet created, is matched by the name in the event.
 */
public record EventFilter(
    EventTypes types,
    Set<TagRef> tags,
    Set<EntityRef> entities,
    @Nullable Effect effect,
    Predicate<FeedEvent> isInTime) {

  static EventFilter of(EventQuery query, Map<TagRef, Tag> known, ClockSetbacks setbacks) {
    Instant since = query.since();
    return new EventFilter(
        query.types(),
        byId(query.tags(), known),
        query.entities(),
        query.effect(),
        event ->
            since == null
                || !setbacks
                    .timeOf(event.sequence(), event.id(), event.recordedAt())
                    .isBefore(since));
  }

  /** The filter of a history, whose reader selects the entity. */
  public static EventFilter of(HistorySearch search, Map<TagRef, Tag> known) {
    return new EventFilter(
        EventQuery.ALL.types(),
        byId(search.tags(), known),
        Set.of(),
        null,
        event -> search.time().contains(event.time()));
  }

  public boolean passes(FeedEvent event) {
    return types.includes(event.type())
        && isInTime.test(event)
        && (entities.isEmpty() || event.entity().filter(entities::contains).isPresent())
        && (effect == null
            || event.taggingChange().filter(change -> change.effect() == effect).isPresent())
        && (tags.isEmpty() || event.tags().stream().anyMatch(this::names));
  }

  /**
   * Adds what passes to {@code items}, up to {@code limit}, and returns the checkpoint of the last
   * event that it looked at.
   */
  Checkpoint collect(List<FeedEvent> block, List<FeedEvent> items, int limit) {
    FeedEvent last = block.get(0);
    for (FeedEvent event : block) {
      if (items.size() == limit) {
        break;
      }
      if (passes(event)) {
        items.add(event);
      }
      last = event;
    }
    return last.checkpoint();
  }

  private static Set<TagRef> byId(Collection<TagRef> refs, Map<TagRef, Tag> known) {
    Set<TagRef> tags = new HashSet<>();
    for (TagRef ref : refs) {
      Tag tag = known.get(ref);
      tags.add(tag == null ? ref : tag.id());
    }
    return tags;
  }

  private boolean names(TagBrief tag) {
    return tags.contains(tag.id()) || tags.contains(tag.name());
  }
}
