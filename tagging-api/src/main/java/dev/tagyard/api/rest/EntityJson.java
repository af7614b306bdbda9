package dev.tagyard.api.rest;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.Json;
import dev.tagyard.api.json.Shape;
import dev.tagyard.api.json.TagJson;
import dev.tagyard.api.json.TaggingJson;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.Entity;
import dev.tagyard.domain.tagging.EntitySummary;
import java.io.IOException;
import java.util.List;

/** An entity with its tags, and a request to look entities up. */
public final class EntityJson {
  static final Shape<List<EntityRef>> REFS = TaggingJson.ENTITY.list();

  private EntityJson() {}

  public static void write(JsonGenerator out, Entity entity) throws IOException {
    JsonText state = entity.state();
    out.writeStartObject();
    writeWithTags(out, entity);
    Json.raw(out, "state", state == null ? "null" : state.text());
    Json.text(out, "updatedAt", entity.updatedAt());
    Json.text(out, "latestEventId", entity.latestEventId());
    out.writeEndObject();
  }

  /** As a search shows it, with {@code expand=tags}. */
  public static void writeExpanded(JsonGenerator out, Entity entity) throws IOException {
    out.writeStartObject();
    writeWithTags(out, entity);
    out.writeEndObject();
  }

  /** Reads what {@link #write} wrote. */
  public static Entity read(Fields entity) {
    Shape<Entity.HeldTag> tag =
        Shape.OBJECT.map(
            held ->
                new Entity.HeldTag(TagJson.readBrief(held), held.required("taggers", Shape.INT)));
    String latestEventId = entity.field("latestEventId", Shape.TEXT).value();
    return new Entity(
        TaggingJson.readEntity(entity),
        entity.required("tags", tag.list()),
        entity.field("state", Shape.JSON).value(),
        entity.field("updatedAt", Shape.TIME).value(),
        latestEventId,
        EntitySummary.versionOf(latestEventId));
  }

  public static String writeLookup(List<EntityRef> entities) {
    return new ParameterList().add("entities", entities).toJson();
  }

  public static List<EntityRef> readLookup(Fields body) {
    return body.only("entities").required("entities", REFS);
  }

  private static void writeWithTags(JsonGenerator out, Entity entity) throws IOException {
    TaggingJson.writeEntityFields(out, entity.ref());
    out.writeArrayFieldStart("tags");
    for (Entity.HeldTag held : entity.tags()) {
      out.writeStartObject();
      TagJson.writeBriefFields(out, held.tag());
      out.writeNumberField("taggers", held.taggers());
      out.writeEndObject();
    }
    out.writeEndArray();
  }
}
