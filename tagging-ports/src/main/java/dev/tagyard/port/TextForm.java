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
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * A record as named text fields, for stores that have no columns. The names and spellings are part
 * of the storage format.
 *
 * <p>A field that is unset, or has its default, is left out. Times are epoch milliseconds, and a
 * list has one item a line. Reading ignores fields that it does not know, so a store may add its
 * own.
 */
public final class TextForm<T> {
  public static final TextForm<Head> HEAD = new TextForm<>(TextForm::writeHead, TextForm::readHead);
  public static final TextForm<Tag> TAG = new TextForm<>(TextForm::writeTag, TextForm::readTag);
  public static final TextForm<EntitySummary> ENTITY =
      new TextForm<>(TextForm::writeEntity, TextForm::readEntity);
  public static final TextForm<Tagging> TAGGING =
      new TextForm<>(TextForm::writeTagging, TextForm::readTagging);
  public static final TextForm<Document> DOCUMENT =
      new TextForm<>(TextForm::writeDocument, TextForm::readDocument);
  public static final TextForm<Envelope> EVENT =
      new TextForm<>(TextForm::writeEvent, TextForm::readEvent);

  private final BiConsumer<T, Fields> writer;
  private final Function<Fields, T> reader;

  private TextForm(BiConsumer<T, Fields> writer, Function<Fields, T> reader) {
    this.writer = writer;
    this.reader = reader;
  }

  /** The record's fields, in a fixed order, in a new map that the caller may change. */
  public Map<String, String> write(T record) {
    Map<String, String> fields = new LinkedHashMap<>();
    writer.accept(record, new Fields(fields));
    return fields;
  }

  /** The inverse of {@link #write}. A missing field is a {@link StoreException} that names it. */
  public T read(Map<String, String> fields) {
    return reader.apply(new Fields(fields));
  }

  private static void writeHead(Head head, Fields fields) {
    fields
        .put("version", head.version())
        .put("sequence", head.sequence())
        .putTime("time", head.time())
        .putTime("dueAt", head.dueAt())
        .put("tagCount", head.tagCount())
        .put("catalogVersion", head.catalogVersion())
        .put("settingsVersion", head.settingsVersion())
        .putWord("phase", head.phase(), Head.Phase.OPEN)
        .put("claim", head.claim());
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

  private static void writeTag(Tag tag, Fields fields) {
    fields
        .put("id", tag.id())
        .putWord("kind", tag.kind(), TagKind.CUSTOM)
        .put("name", tag.name())
        .put("label", tag.label())
        .put("description", tag.description())
        .put("color", tag.color())
        .putLines("entityTypes", tag.entityTypes().listed().stream())
        .put("group", tag.group())
        .put("activateAfter", tag.defaults().activateAfter())
        .put("activeFor", tag.defaults().activeFor())
        .putWord("onEnd", tag.defaults().onEnd(), OnEnd.REMOVE)
        .putLines("aliases", tag.aliases().stream())
        .putWord("status", tag.status(), TagStatus.LIVE)
        .put("mergingInto", tag.mergingInto())
        .putMetadata(tag.metadata())
        .putTime("createdAt", tag.createdAt());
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

  private static void writeEntity(EntitySummary summary, Fields fields) {
    writeRef(summary.entity(), fields)
        .putLines(
            "tallies", summary.tallies().entrySet().stream().map(TextForm::tallyLine).sorted())
        .put("state", summary.state())
        .putLines("holdingRules", summary.holdingRules().stream().sorted())
        .putTime("dueAt", summary.dueAt())
        .putTime("updatedAt", summary.updatedAt())
        .put("latestEventId", summary.latestEventId());
  }

  private static String tallyLine(Map.Entry<TagId, Tally> tally) {
    return tally.getKey() + " " + tally.getValue().active() + " " + tally.getValue().stored();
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

  private static void writeTagging(Tagging tagging, Fields fields) {
    writeKey(tagging.key(), fields)
        .putWord("status", tagging.status(), Status.ACTIVE)
        .putTime("appliedAt", tagging.appliedAt())
        .putTime("startsAt", tagging.schedule().startsAt())
        .putTime("endsAt", tagging.schedule().endsAt())
        .putWord("onEnd", tagging.schedule().onEnd(), OnEnd.REMOVE)
        .putMetadata(tagging.metadata());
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

  private static Fields writeKey(TaggingKey key, Fields fields) {
    return writeRef(key.entity(), fields).put("tag", key.tag()).put("tagger", key.tagger());
  }

  private static Fields writeRef(EntityRef entity, Fields fields) {
    return fields.put("entityType", entity.type()).put("entityId", entity.id());
  }

  private static EntityRef readRef(Fields fields) {
    return EntityRef.of(fields.text("entityType"), fields.text("entityId"));
  }

  private static void writeDocument(Document document, Fields fields) {
    fields
        .put("kind", document.kind())
        .put("id", document.id())
        .put("version", document.version())
        .put("data", document.data());
  }

  private static Document readDocument(Fields fields) {
    return new Document(
        fields.text("kind"), fields.text("id"), fields.text("version"), fields.text("data"));
  }

  private static void writeEvent(Envelope event, Fields fields) {
    fields
        .put("sequence", event.sequence())
        .put("id", event.id())
        .put("type", event.type())
        .put("version", event.version())
        .putTime("time", event.time())
        .putTime("recordedAt", event.recordedAt())
        .put("actorType", event.actorType())
        .put("actorId", event.actorId())
        .put("subject", event.subject())
        .put("data", event.data());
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
