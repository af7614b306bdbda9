package dev.tagyard.app.api;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.tagyard.api.json.Json;
import dev.tagyard.api.json.TagJson;
import dev.tagyard.api.json.TaggingJson;
import dev.tagyard.domain.search.Facet;
import dev.tagyard.domain.search.Overlap;
import dev.tagyard.domain.search.SimilarEntity;
import java.io.IOException;

/** The answers to questions, as the API shows them. */
final class AnswerJson {
  private AnswerJson() {}

  /** A tagger or a tenant. */
  static void writeId(JsonGenerator json, Object id) throws IOException {
    json.writeStartObject();
    Json.text(json, "id", id);
    json.writeEndObject();
  }

  static void writeFacet(JsonGenerator json, Facet facet) throws IOException {
    json.writeStartObject();
    TagJson.writeBriefFields(json, facet.tag());
    json.writeNumberField("count", facet.count());
    json.writeEndObject();
  }

  static void writeSimilar(JsonGenerator json, SimilarEntity similar) throws IOException {
    json.writeStartObject();
    TaggingJson.writeEntityFields(json, similar.entity());
    json.writeNumberField("shared", similar.shared());
    json.writeNumberField("score", similar.score());
    json.writeEndObject();
  }

  static void writeOverlap(JsonGenerator json, Overlap overlap) throws IOException {
    json.writeStartObject();
    json.writeNumberField("first", overlap.first());
    json.writeNumberField("both", overlap.both());
    json.writeNumberField("second", overlap.second());
    json.writeNumberField("score", overlap.score());
    Overlap.Names tags = overlap.tags();
    if (tags == null) {
      json.writeNullField("tags");
    } else {
      json.writeObjectFieldStart("tags");
      Json.texts(json, "first", tags.first());
      Json.texts(json, "both", tags.both());
      Json.texts(json, "second", tags.second());
      json.writeEndObject();
    }
    json.writeEndObject();
  }
}
