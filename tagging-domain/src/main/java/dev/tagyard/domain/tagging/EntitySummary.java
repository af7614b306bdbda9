package dev.tagyard.domain.tagging;

import static java.util.Objects.requireNonNullElse;

import dev.tagyard.domain.Internal;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.entity.EntityRef;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is known of an entity without reading its taggings. It is one record, so it is read whole,
 * and its size does not grow with the number of taggers.
 *
 * @param tallies for each tag with a tagging of any status
 * @param state null until one is stored
 * @param holdingRules the rules that have fired and whose conditions still hold, encoded as text
 *     that is opaque to a store
 * @param dueAt no tagging starts or ends before this; null if none ever will
 * @param updatedAt null for an entity that has never been written
 * @param latestEventId null for an entity that has never been written
 * @param recentEvents where its latest events are in the log, as text that only the engine reads
 */
public record EntitySummary(
    EntityRef entity,
    Map<TagId, Tally> tallies,
    @Nullable JsonText state,
    Set<String> holdingRules,
    @Nullable Instant dueAt,
    @Nullable Instant updatedAt,
    @Nullable String latestEventId,
    String recentEvents) {

  public EntitySummary {
    tallies = Map.copyOf(tallies);
    holdingRules = Set.copyOf(holdingRules);
  }

  /** A summary that lists no recent events. */
  public EntitySummary(
      EntityRef entity,
      Map<TagId, Tally> tallies,
      @Nullable JsonText state,
      Set<String> holdingRules,
      @Nullable Instant dueAt,
      @Nullable Instant updatedAt,
      @Nullable String latestEventId) {
    this(entity, tallies, state, holdingRules, dueAt, updatedAt, latestEventId, "");
  }

  /** An entity that has never been written. */
  public static EntitySummary unknown(EntityRef entity) {
    return new EntitySummary(entity, Map.of(), null, Set.of(), null, null, null);
  }

  public EntitySummary withRecentEvents(String events) {
    return new EntitySummary(
        entity, tallies, state, holdingRules, dueAt, updatedAt, latestEventId, events);
  }

  public boolean isKnown() {
    return updatedAt != null;
  }

  public Tally tally(TagId tag) {
    return tallies.getOrDefault(tag, Tally.NONE);
  }

  /** Whether a tagging of the tag is active. */
  public boolean has(TagId tag) {
    return tally(tag).active() > 0;
  }

  /** Whether any tagging is active. */
  public boolean isTagged() {
    return tallies.values().stream().anyMatch(tally -> tally.active() > 0);
  }

  /** The tags that it has, in order of id. */
  public List<TagId> activeTags() {
    return tallies.keySet().stream().filter(this::has).sorted().toList();
  }

  /** Changes with every event about the entity. */
  public String version() {
    return versionOf(latestEventId);
  }

  @Internal
  public static String versionOf(@Nullable String latestEventId) {
    return requireNonNullElse(latestEventId, "none");
  }
}
