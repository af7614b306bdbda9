package dev.tagyard.port;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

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
import dev.tagyard.domain.tagging.Tally;
import java.util.Map;
import java.util.function.Function;

/**
 * Reads a record from named text fields, as format 1 stored it. DynamoDB still stores an event so.
 * The names and spellings are part of the storage format.
 *
 * <p>A field that is unset, or has its default, is left out. Times are epoch milliseconds, and a
 * list has one item a line. Reading ignores fields that it does not know, so a store may add its
 * own.
 */
public final class TextForm<T> {
  public static final TextForm<Head> HEAD = new TextForm<>(TextForm::readHead);
  public static final TextForm<Tag> TAG = new TextForm<>(TextForm::readTag);
  public static final TextForm<EntitySummary> ENTITY = new TextForm<>(TextForm::readEntity);
  public static final TextForm<Tagging> TAGGING = new TextForm<>(TextForm::readTagging);
  public static final TextForm<Document> DOCUMENT = new TextForm<>(TextForm::readDocument);
  public static final TextForm<Envelope> EVENT = new TextForm<>(TextForm::readEvent);

  private final Function<Fields, T> reader;

  private TextForm(Function<Fields, T> reader) {

    this.reader = reader;
  }

  /** A missing field is a {@link StoreException} that names it. */
  public T read(Map<String, String> fields) {
    return reader.apply(new Fields(fields));
  }

  private static Head readHead(Fields fields) {
    return new Head(
        fields.text("version"),
        fields.number("sequence"),
        fields.time("time"),
        fields.optionalTime("dueAt"),
        fields.number("tagCount"),
        fields.text("catalogVersion"),
        fields.text("settingsVersion"),
        fields.word("phase", Head.Phase.OPEN),
        fields.optionalText("claim"));
  }

  private static Tag readTag(Fields fields) {
    return new Tag(
        new TagId(fields.text("id")),
        fields.word("kind", TagKind.CUSTOM),
        new TagName(fields.text("name")),
        fields.text("label"),
        fields.optionalText("description"),
        fields.optionalText("color"),
        EntityTypes.of(fields.lines("entityTypes").toList()),
        fields.optionalText("group"),
        new ScheduleDefaults(
            fields.optional("activateAfter", Span::parse),
            fields.optional("activeFor", Span::parse),
            fields.word("onEnd", OnEnd.REMOVE)),
        fields.lines("aliases").map(TagName::new).toList(),
        fields.word("status", TagStatus.LIVE),
        fields.optional("mergingInto", TagId::new),
        fields.metadata(),
        fields.time("createdAt"));
  }

  private static EntitySummary readEntity(Fields fields) {
    return new EntitySummary(
        readRef(fields),
        fields
            .lines("tallies")
            .map(line -> line.split(" ", -1))
            .collect(
                toMap(
                    parts -> new TagId(parts[0]),
                    parts -> new Tally(Integer.parseInt(parts[1]), Integer.parseInt(parts[2])))),
        fields.optional("state", JsonText::of),
        fields.lines("holdingRules").collect(toSet()),
        fields.optionalTime("dueAt"),
        fields.optionalTime("updatedAt"),
        fields.optionalText("latestEventId"));
  }

  private static Tagging readTagging(Fields fields) {
    return new Tagging(
        new TaggingKey(
            readRef(fields), new TagId(fields.text("tag")), Tagger.of(fields.text("tagger"))),
        fields.word("status", Status.ACTIVE),
        fields.time("appliedAt"),
        new Schedule(
            fields.optionalTime("startsAt"),
            fields.optionalTime("endsAt"),
            fields.word("onEnd", OnEnd.REMOVE)),
        fields.metadata());
  }

  private static EntityRef readRef(Fields fields) {
    return EntityRef.of(fields.text("entityType"), fields.text("entityId"));
  }

  private static Document readDocument(Fields fields) {
    return new Document(
        fields.text("kind"), fields.text("id"), fields.text("version"), fields.text("data"));
  }

  /** The fields that {@link #EVENT} reads. */
  public static Map<String, String> fieldsOf(Envelope event) {
    return Map.of(
        "sequence",
        Long.toString(event.sequence()),
        "id",
        event.id(),
        "type",
        event.type(),
        "version",
        Integer.toString(event.version()),
        "time",
        Long.toString(event.time().toEpochMilli()),
        "recordedAt",
        Long.toString(event.recordedAt().toEpochMilli()),
        "actorType",
        event.actorType(),
        "actorId",
        event.actorId(),
        "subject",
        event.subject(),
        "data",
        event.data());
  }

  private static Envelope readEvent(Fields fields) {
    return new Envelope(
        fields.number("sequence"),
        fields.text("id"),
        fields.text("type"),
        Math.toIntExact(fields.number("version")),
        fields.time("time"),
        fields.time("recordedAt"),
        fields.text("actorType"),
        fields.text("actorId"),
        fields.text("subject"),
        fields.text("data"));
  }
}
