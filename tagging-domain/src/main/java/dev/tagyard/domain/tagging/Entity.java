package dev.tagyard.domain.tagging;

import static java.util.Comparator.comparing;

import dev.tagyard.domain.Internal;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagBrief;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.entity.EntityRef;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An entity as callers see it.
 *
 * @param tags those that it has, by name
 * @param state null until one is stored
 * @param updatedAt null for an entity that has never been written
 * @param latestEventId null for an entity that has never been written
 * @param version changes with every event about the entity
 */
public record Entity(
    EntityRef ref,
    List<HeldTag> tags,
    @Nullable JsonText state,
    @Nullable Instant updatedAt,
    @Nullable String latestEventId,
    String version) {
  /**
   * A tag that an entity has.
   *
   * @param taggers how many have an active tagging of it
   */
  public record HeldTag(TagBrief tag, int taggers) {
    /** A custom tag and the system tag that it shadows have one name. */
    @Internal
    public static Comparator<HeldTag> byName() {
      return comparing(HeldTag::tag, comparing(TagBrief::name).thenComparing(TagBrief::id));
    }
  }

  /** Leaves out a tag that {@code tags} lacks, which was deleted after the summary was read. */
  @Internal
  public static Entity of(EntitySummary summary, Map<? extends TagRef, Tag> tags) {
    List<HeldTag> held = new ArrayList<>();
    summary
        .tallies()
        .forEach(
            (id, tally) -> {
              Tag tag = tags.get(id);
              if (tag != null && tally.active() > 0) {
                held.add(new HeldTag(TagBrief.of(tag), tally.active()));
              }
            });
    held.sort(HeldTag.byName());
    return new Entity(
        summary.entity(),
        List.copyOf(held),
        summary.state(),
        summary.updatedAt(),
        summary.latestEventId(),
        summary.version());
  }

  /** The names of its tags, in order. */
  public List<String> tagNames() {
    return tags.stream().map(held -> held.tag().name().value()).toList();
  }
}
