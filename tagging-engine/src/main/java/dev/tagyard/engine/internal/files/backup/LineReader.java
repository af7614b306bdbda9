package dev.tagyard.engine.internal.files.backup;

import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.Json;
import dev.tagyard.api.json.Shape;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Field;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.Limits;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.catalog.TagStatus;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.schedule.OnEnd;
import dev.tagyard.domain.schedule.Schedule;
import dev.tagyard.domain.schedule.ScheduleDefaults;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.support.Envelopes;
import dev.tagyard.port.Envelope;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses what {@link LineWriter} writes, and refuses any value that a store could not hold. */
final class LineReader {
  private static final int DATA_BYTES = 128 * 1024;
  private static final Shape<TagId> TAG_ID = Shape.TEXT.map(TagId::parse);
  private static final Shape<TagName> NAME = Shape.TEXT.map(TagName::new);
  private static final Shape<EntityRef> ENTITY = Shape.TEXT.map(EntityRef::parse);
  private static final Shape<OnEnd> ON_END = Shape.word(OnEnd.class);
  private static final Shape<String> ID = line(256);
  private static final Shape<JsonText> METADATA = object(Limits.METADATA_BYTES);

  /** JSON text that is stored and delivered verbatim. */
  private static final Shape<String> DATA =
      (path, value) -> {
        String text = Shape.TEXT.read(path, value);
        JsonText.of(text).requireAtMost(path, DATA_BYTES);
        Json.stored(path, text);
        if (text.codePoints()
            .anyMatch(c -> c < ' ' || Character.getType(c) == Character.SURROGATE)) {
          throw Code.INVALID_REQUEST.refusal("%s is not one line of text", path);
        }
        return text;
      };

  private LineReader() {}

  static Line parse(String text) {
    Fields line = Fields.stored("it", text);
    String record = line.required("record", Shape.TEXT);
    return switch (record) {
      case "tagyard-backup" -> new Line.Start(line.required("format", Shape.INT));
      case "system-tag" ->
          new Line.NeededTag(line.required("id", TAG_ID), line.required("name", NAME));
      case "tag" -> new Line.OfTag(tag(line));
      case "document" -> document(line);
      case "entity" -> new Line.OfEntity(entity(line));
      case "tagging" -> new Line.OfTagging(tagging(line));
      case "event" -> new Line.OfEvent(event(line));
      case "end" ->
          new Line.End(
              line.required("lines", Shape.LONG),
              line.required("sequence", Shape.LONG),
              line.optional(Checksum.FIELD, Shape.TEXT).isPresent());
      default ->
          throw Code.INVALID_REQUEST.refusal("there is no kind of record %s", Text.quote(record));
    };
  }

  private static Tag tag(Fields line) {
    return new Tag(
        line.required("id", TAG_ID),
        TagKind.CUSTOM,
        line.required("name", NAME),
        line.required("label", Shape.TEXT),
        nullable(line, "description", Shape.TEXT),
        nullable(line, "color", Shape.TEXT),
        line.required("entityTypes", Shape.ENTITY_TYPES),
        nullable(line, "group", Shape.TEXT),
        new ScheduleDefaults(
            nullable(line, "activateAfter", Shape.SPAN),
            nullable(line, "activeFor", Shape.SPAN),
            line.required("onEnd", ON_END)),
        line.required("aliases", NAME.list()),
        line.required("status", Shape.word(TagStatus.class)),
        nullable(line, "mergingInto", TAG_ID),
        line.required("metadata", METADATA),
        line.required("createdAt", Shape.TIME),
        line.field("parent", TAG_ID).value());
  }

  private static Line document(Fields line) {
    DocumentKind kind = line.required("kind", Shape.word(DocumentKind.class));
    if (!kind.isBackedUp()) {
      throw Code.INVALID_REQUEST.refusal("a backup holds no %s", kind.word());
    }
    return new Line.OfDocument(kind, line.required("id", ID), line.required("data", DATA));
  }

  private static EntitySummary entity(Fields line) {
    return new EntitySummary(
        line.required("entity", ENTITY),
        Map.of(),
        nullable(line, "state", object(Limits.STATE_BYTES)),
        Set.copyOf(line.required("holdingRules", ID.list())),
        null,
        line.required("updatedAt", Shape.TIME),
        line.required("latestEventId", ID));
  }

  private static Tagging tagging(Fields line) {
    return new Tagging(
        new TaggingKey(
            line.required("entity", ENTITY),
            line.required("tag", TAG_ID),
            line.required("tagger", Shape.TEXT.map(Tagger::of))),
        line.required("status", Shape.word(Status.class)),
        line.required("appliedAt", Shape.TIME),
        new Schedule(
            nullable(line, "startsAt", Shape.TIME),
            nullable(line, "endsAt", Shape.TIME),
            line.required("onEnd", ON_END)),
        line.required("metadata", METADATA));
  }

  private static Envelope event(Fields line) {
    var event =
        new Envelope(
            line.required("sequence", Shape.LONG),
            line.required("id", ID),
            line.required("type", ID),
            line.required("version", Shape.INT),
            line.required("time", Shape.TIME),
            line.required("recordedAt", Shape.TIME),
            Words.of(line.required("actorType", Shape.word(Actor.Type.class))),
            line.required("actorId", ID),
            line.required("subject", line(1024)),
            line.required("data", DATA));
    if (Envelopes.isTaggingChange(event)) {
      Envelopes.taggingChange(event); // Throws if readers of the log could not parse it.
    }
    return event;
  }

  /** A field that may be null, but must be there, so that a damaged name is noticed. */
  private static <T> @Nullable T nullable(Fields line, String name, Shape<T> shape) {
    Field<T> field = line.field(name, shape);
    return field.given() ? field.value() : line.required(name, shape);
  }

  private static Shape<String> line(int maxBytes) {
    return (path, value) ->
        Text.requireLine(
            path,
            Text.requireAtMost(path, Shape.TEXT.read(path, value), maxBytes, Code.INVALID_REQUEST));
  }

  private static Shape<JsonText> object(int maxBytes) {
    return (path, value) -> Shape.JSON.read(path, value).requireAtMost(path, maxBytes);
  }
}
