package dev.tagyard.postgres;

import static dev.tagyard.postgres.Column.array;
import static dev.tagyard.postgres.Column.constant;
import static dev.tagyard.postgres.Column.flag;
import static dev.tagyard.postgres.Column.instant;
import static dev.tagyard.postgres.Column.instantOrNull;
import static dev.tagyard.postgres.Column.parsedOrNull;
import static dev.tagyard.postgres.Column.text;
import static dev.tagyard.postgres.Column.time;
import static dev.tagyard.postgres.Column.word;

import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.schedule.OnEnd;
import dev.tagyard.domain.schedule.Schedule;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import dev.tagyard.domain.tagging.Tally;
import io.vertx.sqlclient.Row;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Taggings and entities' summaries, as rows. */
final class TaggingRows {
  static final Table<EntityRef, EntitySummary> ENTITIES =
      new Table<>(
          "entities",
          EntitySummary::entity,
          List.of(text("entity_type", EntityRef::type), text("entity_id", EntityRef::id)),
          List.of(
              flag("is_tagged", EntitySummary::isTagged),
              array("tag_ids", "text", summary -> tallies(summary).map(Map.Entry::getKey)),
              array(
                  "active_taggings",
                  "integer",
                  summary -> tallies(summary).map(tally -> tally.getValue().active())),
              array(
                  "stored_taggings",
                  "integer",
                  summary -> tallies(summary).map(tally -> tally.getValue().stored())),
              text("state", EntitySummary::state),
              array("holding_rules", "text", summary -> summary.holdingRules().stream()),
              time("due_at", EntitySummary::dueAt),
              time("updated_at", EntitySummary::updatedAt),
              text("latest_event_id", EntitySummary::latestEventId)));

  static final Table<TaggingKey, Tagging> TAGGINGS =
      new Table<>(
          "taggings",
          Tagging::key,
          List.of(
              text("entity_type", key -> key.entity().type()),
              text("entity_id", key -> key.entity().id()),
              text("tag_id", TaggingKey::tag),
              text("tagger", TaggingKey::tagger)),
          List.of(
              word("status", Tagging::status),
              time("applied_at", Tagging::appliedAt),
              time("starts_at", tagging -> tagging.schedule().startsAt()),
              time("ends_at", tagging -> tagging.schedule().endsAt()),
              time("due_at", Tagging::dueAt),
              word("on_end", tagging -> tagging.schedule().onEnd()),
              text("metadata", Tagging::metadata)));

  private TaggingRows() {}

  static EntitySummary summary(Row row) {
    String[] tags = row.getArrayOfStrings("tag_ids");
    Integer[] active = row.getArrayOfIntegers("active_taggings");
    Integer[] stored = row.getArrayOfIntegers("stored_taggings");
    Map<TagId, Tally> tallies = new HashMap<>();
    for (int i = 0; i < tags.length; i++) {
      tallies.put(new TagId(tags[i]), new Tally(active[i], stored[i]));
    }
    return new EntitySummary(
        entity(row),
        tallies,
        parsedOrNull(row, "state", JsonText::of),
        Set.of(row.getArrayOfStrings("holding_rules")),
        instantOrNull(row, "due_at"),
        instantOrNull(row, "updated_at"),
        row.getString("latest_event_id"));
  }

  static Tagging tagging(Row row) {
    return new Tagging(
        new TaggingKey(
            entity(row), new TagId(row.getString("tag_id")), Tagger.of(row.getString("tagger"))),
        constant(row, "status", Status.class),
        instant(row, "applied_at"),
        new Schedule(
            instantOrNull(row, "starts_at"),
            instantOrNull(row, "ends_at"),
            constant(row, "on_end", OnEnd.class)),
        JsonText.of(row.getString("metadata")));
  }

  private static EntityRef entity(Row row) {
    return EntityRef.of(row.getString("entity_type"), row.getString("entity_id"));
  }

  /** The map is immutable, so each of the three arrays sees the same order. */
  private static Stream<Map.Entry<TagId, Tally>> tallies(EntitySummary summary) {
    return summary.tallies().entrySet().stream();
  }
}
