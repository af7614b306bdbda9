package dev.tagyard.api.rest;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.Json;
import dev.tagyard.api.json.Shape;
import dev.tagyard.api.json.TagJson;
import dev.tagyard.api.json.TaggingJson;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.DetailedEntity;
import dev.tagyard.domain.tagging.Entity;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.NamedTagging;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/** An entity with its tags, and a request to look entities up. */
public final class EntityJson {
  static final Shape<List<EntityRef>> REFS = TaggingJson.ENTITY.list();

  /** A request to look entities up. */
  public record Lookup(List<EntityRef> entities, Set<Expansion> expansions) {}

  private EntityJson() {}

  public static void write(JsonGenerator out, Entity entity) throws IOException {
    out.writeStartObject();
    writeFields(out, entity);
    out.writeEndObject();
  }

  /** With {@code expand=taggings}. */
  public static void writeDetailed(JsonGenerator out, DetailedEntity detailed) throws IOException {
    out.writeStartObject();
    writeFields(out, detailed.entity());
    writeTaggings(out, detailed);
    out.writeEndObject();
  }

  public static DetailedEntity readDetailed(Fields entity) {
    return new DetailedEntity(
        read(entity),
        entity.required("taggings", Shape.OBJECT.map(TaggingJson::read).list()),
        entity.required("moreTaggings", Shape.BOOLEAN));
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

  public static String writeLookup(Lookup lookup) {
    return new ParameterList()
        .add("entities", lookup.entities())
        .add(Expansion.PARAMETER, lookup.expansions().isEmpty() ? null : lookup.expansions())
        .toJson();
  }

  public static Lookup readLookup(Fields body) {
    body.only("entities", Expansion.PARAMETER);
    return new Lookup(body.required("entities", REFS), Expansion.read(new BodyParameters(body)));
  }

  private static void writeFields(JsonGenerator out, Entity entity) throws IOException {
    JsonText state = entity.state();
    TaggingJson.writeEntityFields(out, entity.ref());
    writeTags(out, entity);
    Json.raw(out, "state", state == null ? "null" : state.text());
    Json.text(out, "updatedAt", entity.updatedAt());
    Json.text(out, "latestEventId", entity.latestEventId());
  }

  static void writeTaggings(JsonGenerator out, DetailedEntity detailed) throws IOException {
    out.writeArrayFieldStart("taggings");
    for (NamedTagging tagging : detailed.taggings()) {
      TaggingJson.write(out, tagging);
    }
    out.writeEndArray();
    out.writeBooleanField("moreTaggings", detailed.moreTaggings());
  }

  static void writeTags(JsonGenerator out, Entity entity) throws IOException {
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
