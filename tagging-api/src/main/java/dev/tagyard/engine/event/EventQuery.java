package dev.tagyard.engine.event;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Limits;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.Effect;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which events to read. An event must pass every filter that is set. Each method returns a copy.
 *
 * <pre>{@code
 * EventQuery.from(Position.after(41)).types("tagging.*").tag("Hot Lead").effect(Effect.LOST)
 * }</pre>
 *
 * @param tags any of them will do; empty for no filter, and likewise {@code entities}
 * @param since the earliest time of recording
 * @param patience how long to wait for an event, if there is none yet
 */
public record EventQuery(
    Position from,
    EventTypes types,
    Set<TagRef> tags,
    Set<EntityRef> entities,
    @Nullable Effect effect,
    @Nullable Instant since,
    int limit,
    Duration patience) {
  public static final Duration LONGEST_WAIT = Duration.ofSeconds(60);

  /** Every event that is kept. */
  public static final EventQuery ALL = from(Position.OLDEST);

  public EventQuery {
    tags = Set.copyOf(tags);
    entities = Set.copyOf(entities);
    Limits.requireRequestWithin(Limits.NAMES_PER_CONDITION, tags.size(), "tags");
    Limits.requireRequestWithin(Limits.ENTITIES_PER_CALL, entities.size(), "entities");
    Limits.requirePageSize(limit);
    if (patience.isNegative() || patience.compareTo(LONGEST_WAIT) > 0) {
      throw Code.INVALID_REQUEST.refusal("wait cannot be %s; use at most PT60S", patience);
    }
  }

  public static EventQuery from(Position position) {
    return new EventQuery(
        position,
        EventTypes.ALL,
        Set.of(),
        Set.of(),
        null,
        null,
        Limits.DEFAULT_PAGE_ITEMS,
        Duration.ZERO);
  }

  /** The same query from another place. */
  public EventQuery at(Position position) {
    return new EventQuery(position, types, tags, entities, effect, since, limit, patience);
  }

  /** Takes types, such as {@code tag.created}, and families, such as {@code tagging.*}. */
  public EventQuery types(String... patterns) {
    return new EventQuery(
        from, new EventTypes(List.of(patterns)), tags, entities, effect, since, limit, patience);
  }

  /** Events about this tag, or about one named before. Takes any spelling, or an id. */
  public EventQuery tag(String tag) {
    return new EventQuery(
        from, types, plus(tags, TagRef.parse(tag)), entities, effect, since, limit, patience);
  }

  /** Events about this entity, or about one named before. */
  public EventQuery entity(EntityRef entity) {
    return new EventQuery(
        from, types, tags, plus(entities, entity), effect, since, limit, patience);
  }

  /** Events by which an entity gained a tag, or lost one. */
  public EventQuery effect(Effect wanted) {
    return new EventQuery(from, types, tags, entities, wanted, since, limit, patience);
  }

  /** Events that were recorded at or after this time. */
  public EventQuery since(Instant time) {
    return new EventQuery(from, types, tags, entities, effect, time, limit, patience);
  }

  public EventQuery limit(int items) {
    return new EventQuery(from, types, tags, entities, effect, since, items, patience);
  }

  /** Makes it a long poll. The wait is in real time, whatever clock the engine has. */
  public EventQuery waitUpTo(Duration wait) {
    return new EventQuery(from, types, tags, entities, effect, since, limit, wait);
  }

  private static <T> Set<T> plus(Set<T> some, T another) {
    Set<T> all = new HashSet<>(some);
    all.add(another);
    return all;
  }
}
