package dev.tagyard.engine.event;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Limits;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.Effect;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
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
 */
public final class EventQuery {
  public static final Duration LONGEST_WAIT = Duration.ofSeconds(60);

  /** Every event that is kept. */
  public static final EventQuery ALL = from(Position.OLDEST);

  private final Position from;
  private final EventTypes types;
  private final Set<TagRef> tags;
  private final Set<EntityRef> entities;
  private final @Nullable Effect effect;
  private final @Nullable Instant since;
  private final int limit;
  private final Duration maxWait;

  private EventQuery(
      Position from,
      EventTypes types,
      Set<TagRef> tags,
      Set<EntityRef> entities,
      @Nullable Effect effect,
      @Nullable Instant since,
      int limit,
      Duration maxWait) {
    tags = Set.copyOf(tags);
    entities = Set.copyOf(entities);
    Limits.requireRequestWithin(Limits.NAMES_PER_CONDITION, tags.size(), "tags");
    Limits.requireRequestWithin(Limits.ENTITIES_PER_CALL, entities.size(), "entities");
    Limits.requirePageSize(limit);
    if (maxWait.isNegative() || maxWait.compareTo(LONGEST_WAIT) > 0) {
      throw Code.INVALID_REQUEST.refusal("wait cannot be %s; use at most PT60S", maxWait);
    }
    this.from = from;
    this.types = types;
    this.tags = tags;
    this.entities = entities;
    this.effect = effect;
    this.since = since;
    this.limit = limit;
    this.maxWait = maxWait;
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

  /** The same query from another position. */
  public EventQuery at(Position position) {
    return new EventQuery(position, types, tags, entities, effect, since, limit, maxWait);
  }

  /** Takes types, such as {@code tag.created}, and families, such as {@code tagging.*}. */
  public EventQuery types(String... patterns) {
    return new EventQuery(
        from, new EventTypes(List.of(patterns)), tags, entities, effect, since, limit, maxWait);
  }

  /** Events about this tag, or about one named before. Takes any spelling, or an id. */
  public EventQuery tag(String tag) {
    return tags(List.of(tag));
  }

  /** Events about any of these tags, or about one named before. */
  public EventQuery tags(Collection<String> names) {
    return new EventQuery(
        from,
        types,
        plus(tags, names.stream().map(TagRef::parse).toList()),
        entities,
        effect,
        since,
        limit,
        maxWait);
  }

  /** Events about this entity, or about one named before. */
  public EventQuery entity(EntityRef entity) {
    return entities(List.of(entity));
  }

  /** Events about any of these entities, or about one named before. */
  public EventQuery entities(Collection<EntityRef> more) {
    return new EventQuery(from, types, tags, plus(entities, more), effect, since, limit, maxWait);
  }

  /** Events by which an entity gained a tag, or lost one. */
  public EventQuery effect(Effect wanted) {
    return new EventQuery(from, types, tags, entities, wanted, since, limit, maxWait);
  }

  /** Events that were recorded at or after this time. */
  public EventQuery since(Instant time) {
    return new EventQuery(from, types, tags, entities, effect, time, limit, maxWait);
  }

  public EventQuery limit(int items) {
    return new EventQuery(from, types, tags, entities, effect, since, items, maxWait);
  }

  /** Makes it a long poll. The wait is in real time, whatever clock the engine has. */
  public EventQuery waitUpTo(Duration wait) {
    return new EventQuery(from, types, tags, entities, effect, since, limit, wait);
  }

  private static <T> Set<T> plus(Set<T> some, Collection<T> more) {
    Set<T> all = new HashSet<>(some);
    all.addAll(more);
    return all;
  }

  public Position from() {
    return from;
  }

  public EventTypes types() {
    return types;
  }

  /** Any of them will do; empty for no filter, and likewise {@code entities}. */
  public Set<TagRef> tags() {
    return tags;
  }

  public Set<EntityRef> entities() {
    return entities;
  }

  public @Nullable Effect effect() {
    return effect;
  }

  /** The earliest time of recording. */
  public @Nullable Instant since() {
    return since;
  }

  public int limit() {
    return limit;
  }

  /** How long to wait for an event, if there is none yet. */
  public Duration maxWait() {
    return maxWait;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof EventQuery that && values().equals(that.values());
  }

  @Override
  public int hashCode() {
    return values().hashCode();
  }

  @Override
  public String toString() {
    return "EventQuery" + values();
  }

  private List<?> values() {
    return Arrays.asList(from, types, tags, entities, effect, since, limit, maxWait);
  }
}
