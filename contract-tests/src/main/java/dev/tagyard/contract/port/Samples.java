package dev.tagyard.contract.port;

import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.catalog.Tag;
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
import dev.tagyard.port.Document;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Keyspace;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Records for tests at the port. */
public final class Samples {
  /** Its milliseconds are not zero, so that a store that drops them is caught. */
  public static final Instant NOON = Instant.parse("2022-05-01T12:00:00.123Z");

  public static final EntityRef DEAL = deal("42");
  public static final String KIND = "job";

  /** Keyspaces of each kind that no adapter knows. */
  public static final Keyspace NOTES = Keyspace.records(125, "test-notes", Keyspace.Part.TEXT);

  public static final Keyspace VISITS =
      Keyspace.orderedRecords(
          126, "test-visits", 2, Keyspace.Part.TYPE, Keyspace.Part.ID, Keyspace.Part.NUMBER);
  public static final Keyspace LINKS =
      Keyspace.index(127, "test-links", 0, Keyspace.Part.TAG, Keyspace.Part.TEXT);

  private Samples() {}

  public static Instant at(long secondsAfterNoon) {
    return NOON.plusSeconds(secondsAfterNoon);
  }

  public static EntityRef deal(String id) {
    return EntityRef.of("deal", id);
  }

  public static TagId tagId(int number) {
    return new TagId(String.format(Locale.ROOT, "tag_%026d", number));
  }

  /** A plain tag. Its name and aliases are taken as they are, not normalised. */
  public static Tag tag(int number, String name, String... aliases) {
    return new Tag(
        tagId(number),
        TagKind.CUSTOM,
        new TagName(name),
        name,
        null,
        null,
        EntityTypes.ANY,
        null,
        ScheduleDefaults.NONE,
        Stream.of(aliases).map(TagName::new).toList(),
        TagStatus.LIVE,
        null,
        JsonText.EMPTY,
        NOON);
  }

  /** A tag in which no field has its default. */
  public static Tag fullTag(int number, String name, String... aliases) {
    return new Tag(
        tagId(number),
        TagKind.SYSTEM,
        new TagName(name),
        "Label of " + number,
        "Two\r\nlines,\ta \"quote\" and a \\",
        "#D73a4a",
        EntityTypes.of("deal", "lead"),
        "stage",
        new ScheduleDefaults(Span.parse("PT90S"), Span.parse("P2W"), OnEnd.KEEP),
        Stream.of(aliases).map(TagName::new).toList(),
        TagStatus.ARCHIVED,
        tagId(number + 1),
        JsonText.of("{\"owner\":\"sales\"}"),
        at(1));
  }

  /** An active tagging with no schedule. */
  public static Tagging tagging(EntityRef entity, int tag, String tagger) {
    return new Tagging(
        new TaggingKey(entity, tagId(tag), Tagger.of(tagger)),
        Status.ACTIVE,
        NOON,
        Schedule.ALWAYS,
        JsonText.EMPTY);
  }

  /** An active tagging with a start and an end, so that it has a key in every scan of taggings. */
  public static Tagging scheduled(EntityRef entity, int tag, String tagger) {
    return shifted(tagging(entity, tag, tagger), 0);
  }

  /** The tagging with a schedule, and with each of its times moved from the usual one. */
  public static Tagging shifted(Tagging tagging, long seconds) {
    return new Tagging(
        tagging.key(),
        tagging.status(),
        at(seconds),
        new Schedule(at(seconds + 60), at(seconds + 120), OnEnd.KEEP),
        tagging.metadata());
  }

  /** An entity with a state and no taggings. */
  public static EntitySummary summary(EntityRef entity, String state) {
    return new EntitySummary(entity, Map.of(), JsonText.of(state), Set.of(), null, NOON, "event-0");
  }

  public static Document document(String id, String version) {
    return new Document(KIND, id, version, "{\"version\":\"" + version + "\"}");
  }

  public static Envelope event(long sequence, String id, String subject, String data) {
    return new Envelope(
        sequence,
        id,
        "tagging.applied",
        2,
        at(-60),
        NOON.plusMillis(sequence),
        "user",
        subject,
        subject,
        data);
  }
}
