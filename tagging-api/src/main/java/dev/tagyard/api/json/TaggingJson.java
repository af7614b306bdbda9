package dev.tagyard.api.json;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.tagyard.domain.Field;
import dev.tagyard.domain.catalog.TagBrief;
import dev.tagyard.domain.catalog.TagSpelling;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.schedule.OnEnd;
import dev.tagyard.domain.schedule.Schedule;
import dev.tagyard.domain.schedule.ScheduleRequest;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.domain.schedule.Times;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.NamedTagging;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import java.io.IOException;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;

/** A tagging, the entity that it is on, and a request to apply tags. */
public final class TaggingJson {
  /** An entity, as {@code {"type":"deal","id":"42"}} or as {@code "deal:42"}. */
  public static final Shape<EntityRef> ENTITY =
      (path, value) -> {
        if (value.isTextual()) {
          return EntityRef.parse(value.textValue());
        }
        Fields entity = Shape.OBJECT.read(path, value).only("type", "id");
        return EntityRef.of(entity.required("type", Shape.TEXT), entity.required("id", Shape.ID));
      };

  public static final Shape<Tagger> TAGGER = Shape.ID.map(Tagger::of);

  private static final Shape<OffsetDateTime> OFFSET_TIME =
      (path, value) -> Times.parseWithOffset(path, Shape.TEXT.read(path, value));

  private TaggingJson() {}

  public static void write(JsonGenerator out, NamedTagging named) throws IOException {
    out.writeStartObject();
    writeFields(out, named);
    out.writeEndObject();
  }

  /** Writes a tagging into an object that is open. */
  public static void writeFields(JsonGenerator out, NamedTagging named) throws IOException {
    Tagging tagging = named.tagging();
    out.writeFieldName("entity");
    writeEntity(out, tagging.entity());
    out.writeFieldName("tag");
    TagJson.writeBrief(out, named.tag());
    Json.text(out, "tagger", tagging.tagger());
    Json.word(out, "status", tagging.status());
    Json.text(out, "appliedAt", tagging.appliedAt());
    Json.text(out, "startsAt", tagging.schedule().startsAt());
    Json.text(out, "endsAt", tagging.schedule().endsAt());
    Json.word(out, "onEnd", tagging.schedule().onEnd());
    Json.raw(out, "metadata", tagging.metadata().text());
  }

  /** Reads back what {@link #writeFields} wrote, whatever else the object holds. */
  public static NamedTagging read(Fields fields) {
    TagBrief tag = fields.required("tag", TagJson.BRIEF);
    return new NamedTagging(
        new Tagging(
            new TaggingKey(
                fields.required("entity", ENTITY), tag.id(), fields.required("tagger", TAGGER)),
            fields.required("status", Shape.word(Status.class)),
            fields.required("appliedAt", Shape.TIME),
            new Schedule(
                fields.field("startsAt", Shape.TIME).value(),
                fields.field("endsAt", Shape.TIME).value(),
                fields.required("onEnd", Shape.word(OnEnd.class))),
            fields.required("metadata", Shape.JSON)),
        tag);
  }

  public static void writeEntity(JsonGenerator out, EntityRef entity) throws IOException {
    out.writeStartObject();
    writeEntityFields(out, entity);
    out.writeEndObject();
  }

  /** Writes an entity's type and id into an object that is open. */
  public static void writeEntityFields(JsonGenerator out, EntityRef entity) throws IOException {
    Json.text(out, "type", entity.type());
    Json.text(out, "id", entity.id());
  }

  /** Reads the fields of an apply, and refuses any other. */
  public static Apply apply(Fields fields) {
    fields.only(
        "tags", "tagger", "startsAt", "activateAfter", "endsAt", "activeFor", "onEnd", "metadata");
    Field<OffsetDateTime> start = fields.field("startsAt", OFFSET_TIME);
    return new Apply(
        TagSpelling.allOf(fields.required("tags", Shape.TEXTS)),
        fields.field("tagger", TAGGER.map(Tagger::requireCaller)).value(),
        new ScheduleRequest(
            start.map(OffsetDateTime::toInstant),
            fields.field("activateAfter", Shape.SPAN),
            fields.field("endsAt", Shape.TIME),
            fields.field("activeFor", Shape.SPAN),
            fields.field("onEnd", Shape.word(OnEnd.class)),
            start.map(OffsetDateTime::getOffset).or(ZoneOffset.UTC, ZoneOffset.UTC)),
        fields.field("metadata", Shape.JSON));
  }
}
