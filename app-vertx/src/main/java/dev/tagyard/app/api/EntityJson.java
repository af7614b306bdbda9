package dev.tagyard.app.api;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.tagyard.api.json.Json;
import dev.tagyard.api.json.Shape;
import dev.tagyard.api.json.TagJson;
import dev.tagyard.api.json.TaggingJson;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.Entity;
import java.io.IOException;
import java.util.List;

/** An entity as the API shows it. */
final class EntityJson {
  static final Shape<List<EntityRef>> REFS = TaggingJson.ENTITY.list();

  private EntityJson() {}

  static void write(JsonGenerator json, Entity entity) throws IOException {
    JsonText state = entity.state();
    json.writeStartObject();
    writeWithTags(json, entity);
    Json.raw(json, "state", state == null ? "null" : state.text());
    Json.text(json, "updatedAt", entity.updatedAt());
    Json.text(json, "latestEventId", entity.latestEventId());
    json.writeEndObject();
  }

  /** As a search shows it, with {@code expand=tags}. */
  static void writeExpanded(JsonGenerator json, Entity entity) throws IOException {
    json.writeStartObject();
    writeWithTags(json, entity);
    json.writeEndObject();
  }

  private static void writeWithTags(JsonGenerator json, Entity entity) throws IOException {
    TaggingJson.writeEntityFields(json, entity.ref());
    json.writeArrayFieldStart("tags");
    for (Entity.HeldTag held : entity.tags()) {
      json.writeStartObject();
      TagJson.writeBriefFields(json, held.tag());
      json.writeNumberField("taggers", held.taggers());
      json.writeEndObject();
    }
    json.writeEndArray();
  }
}
