package dev.tagyard.api.json;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.tagyard.domain.catalog.TagBrief;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.schedule.OnEnd;
import dev.tagyard.domain.schedule.Schedule;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.domain.tagging.NamedTagging;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import java.io.IOException;

/** A tagging, and the entity that it is on. */
public final class TaggingJson {
  /** An entity, as {@code {"type":"deal","id":"42"}} or as {@code "deal:42"}. */
  public static final Shape<EntityRef> ENTITY =
      (path, value) -> {
        if (value.isTextual()) {
          return EntityRef.parse(value.textValue());
        }
        return readEntity(Shape.OBJECT.read(path, value).only("type", "id"));
      };

  public static final Shape<Tagger> TAGGER = Shape.ID.map(Tagger::of);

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
    writeValues(out, tagging);
  }

  /** Writes all but a tagging's key, into an object that is open. */
  static void writeValues(JsonGenerator out, Tagging tagging) throws IOException {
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
    var key =
        new TaggingKey(
            fields.required("entity", ENTITY), tag.id(), fields.required("tagger", TAGGER));
    return new NamedTagging(readValues(key, fields), tag);
  }

  static Tagging readValues(TaggingKey key, Fields fields) {
    return new Tagging(
        key,
        fields.required("status", Shape.word(Status.class)),
        fields.required("appliedAt", Shape.TIME),
        new Schedule(
            fields.field("startsAt", Shape.TIME).value(),
            fields.field("endsAt", Shape.TIME).value(),
            fields.required("onEnd", Shape.word(OnEnd.class))),
        fields.required("metadata", Shape.JSON));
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

  /** Reads an entity's type and id, whatever else the object holds. */
  public static EntityRef readEntity(Fields entity) {
    return EntityRef.of(entity.required("type", Shape.TEXT), entity.required("id", Shape.ID));
  }
}
