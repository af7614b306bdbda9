package dev.tagyard.postgres;

import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.catalog.TagStatus;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.entity.EntityTypes;
import dev.tagyard.domain.schedule.OnEnd;
import dev.tagyard.domain.schedule.Schedule;
import dev.tagyard.domain.schedule.ScheduleDefaults;
import dev.tagyard.domain.schedule.Span;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import dev.tagyard.domain.tagging.Tally;
import dev.tagyard.port.Document;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Head;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.RecordCodec;
import dev.tagyard.port.Write;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the rows of format 1's tables. */
final class Format1Rows {
  private Format1Rows() {}

  static Head head(Row row) {
    return new Head(
        row.text("version"),
        row.number("sequence"),
        instant(row, "clock"),
        instantOrNull(row, "due_at"),
        row.number("tag_count"),
        row.text("catalog_version"),
        row.text("settings_version"),
        constant(row, "phase", Head.Phase.class),
        row.textOrNull("claim"));
  }

  static Tag tag(Row row) {
    return new Tag(
        new TagId(row.text("tag_id")),
        constant(row, "kind", TagKind.class),
        new TagName(row.text("name")),
        row.text("label"),
        row.textOrNull("description"),
        row.textOrNull("color"),
        EntityTypes.of(row.get("entity_types", String[].class)),
        row.textOrNull("group_name"),
        new ScheduleDefaults(
            parsedOrNull(row, "activate_after", Span::parse),
            parsedOrNull(row, "active_for", Span::parse),
            constant(row, "on_end", OnEnd.class)),
        Stream.of(row.get("aliases", String[].class)).map(TagName::new).toList(),
        constant(row, "status", TagStatus.class),
        parsedOrNull(row, "merging_into", TagId::new),
        JsonText.of(row.text("metadata")),
        instant(row, "created_at"));
  }

  /** Format 1 kept the row of a tag that was no longer in use. */
  static Stream<Write> counts(Row row) {
    var counts = new TagCounts(row.number("entities"), row.number("taggings"));
    return counts.equals(TagCounts.ZERO)
        ? Stream.empty()
        : Stream.of(
            Write.insert(
                Keyspace.COUNTS.key(row.text("tag_id")), RecordCodec.encodeCounts(counts)));
  }

  static EntitySummary summary(Row row) {
    String[] tags = row.get("tag_ids", String[].class);
    Integer[] active = row.get("active_taggings", Integer[].class);
    Integer[] stored = row.get("stored_taggings", Integer[].class);
    Map<TagId, Tally> tallies = new HashMap<>();
    for (int i = 0; i < tags.length; i++) {
      tallies.put(new TagId(tags[i]), new Tally(active[i], stored[i]));
    }
    return new EntitySummary(
        entity(row),
        tallies,
        parsedOrNull(row, "state", JsonText::of),
        Set.of(row.get("holding_rules", String[].class)),
        instantOrNull(row, "due_at"),
        instantOrNull(row, "updated_at"),
        row.textOrNull("latest_event_id"));
  }

  static Tagging tagging(Row row) {
    return new Tagging(
        new TaggingKey(entity(row), new TagId(row.text("tag_id")), Tagger.of(row.text("tagger"))),
        constant(row, "status", Status.class),
        instant(row, "applied_at"),
        new Schedule(
            instantOrNull(row, "starts_at"),
            instantOrNull(row, "ends_at"),
            constant(row, "on_end", OnEnd.class)),
        JsonText.of(row.text("metadata")));
  }

  static Document document(Row row) {
    return new Document(
        row.text("kind"), row.text("document_id"), row.text("version"), row.text("data"));
  }

  static Envelope event(Row row) {
    return new Envelope(
        row.number("sequence"),
        row.text("event_id"),
        row.text("type"),
        row.get("data_version", Integer.class),
        instant(row, "occurred_at"),
        instant(row, "recorded_at"),
        row.text("actor_type"),
        row.text("actor_id"),
        row.text("subject"),
        row.text("data"));
  }

  private static EntityRef entity(Row row) {
    return EntityRef.of(row.text("entity_type"), row.text("entity_id"));
  }

  private static Instant instant(Row row, String name) {
    return row.get(name, OffsetDateTime.class).toInstant();
  }

  private static @Nullable Instant instantOrNull(Row row, String name) {
    return row.getOrNull(name, Object.class) == null ? null : instant(row, name);
  }

  private static <V> @Nullable V parsedOrNull(Row row, String name, Function<String, V> parser) {
    String text = row.textOrNull(name);
    return text == null ? null : parser.apply(text);
  }

  private static <E extends Enum<E>> E constant(Row row, String name, Class<E> type) {
    return Words.parse(type, name, row.text(name));
  }
}
