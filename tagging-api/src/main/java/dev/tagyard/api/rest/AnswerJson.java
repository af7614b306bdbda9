package dev.tagyard.api.rest;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.Json;
import dev.tagyard.api.json.Shape;
import dev.tagyard.api.json.TagJson;
import dev.tagyard.api.json.TaggingJson;
import dev.tagyard.domain.catalog.CountedTag;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.search.Facet;
import dev.tagyard.domain.search.LookAlikes;
import dev.tagyard.domain.search.Overlap;
import dev.tagyard.domain.search.RankedEntity;
import dev.tagyard.domain.search.RankedTagger;
import dev.tagyard.domain.search.SimilarEntity;
import dev.tagyard.domain.tagging.Tagger;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The answers to questions. */
public final class AnswerJson {

  private AnswerJson() {}

  /** A tagger or a tenant. */
  public static void writeId(JsonGenerator out, Object id) throws IOException {
    out.writeStartObject();
    Json.text(out, "id", id);
    out.writeEndObject();
  }

  /** Writes the value that an entity was sorted by, into an object that is open. */
  public static void writeRank(JsonGenerator out, RankedEntity ranked) throws IOException {
    Long taggings = ranked.taggings();
    if (taggings == null) {
      Json.text(out, "taggedAt", ranked.taggedAt());
    } else {
      out.writeNumberField("taggings", taggings);
    }
  }

  public static void writeRankedTagger(JsonGenerator out, RankedTagger ranked) throws IOException {
    out.writeStartObject();
    Json.text(out, "id", ranked.tagger());
    out.writeNumberField("taggings", ranked.taggings());
    out.writeEndObject();
  }

  public static void writeLookAlikes(JsonGenerator out, LookAlikes group) throws IOException {
    out.writeStartObject();
    out.writeArrayFieldStart("tags");
    for (CountedTag tag : group.tags()) {
      TagJson.write(out, tag);
    }
    out.writeEndArray();
    out.writeEndObject();
  }

  public static void writeFacet(JsonGenerator out, Facet facet) throws IOException {
    out.writeStartObject();
    TagJson.writeBriefFields(out, facet.tag());
    out.writeNumberField("count", facet.count());
    out.writeEndObject();
  }

  public static void writeSimilar(JsonGenerator out, SimilarEntity similar) throws IOException {
    out.writeStartObject();
    TaggingJson.writeEntityFields(out, similar.entity());
    out.writeNumberField("shared", similar.shared());
    out.writeNumberField("score", similar.score());
    out.writeEndObject();
  }

  public static void writeOverlap(JsonGenerator out, Overlap overlap) throws IOException {
    out.writeStartObject();
    out.writeNumberField("first", overlap.first());
    out.writeNumberField("both", overlap.both());
    out.writeNumberField("second", overlap.second());
    out.writeNumberField("score", overlap.score());
    Overlap.Names tags = overlap.tags();
    if (tags == null) {
      out.writeNullField("tags");
    } else {
      out.writeObjectFieldStart("tags");
      Json.texts(out, "first", tags.first());
      Json.texts(out, "both", tags.both());
      Json.texts(out, "second", tags.second());
      out.writeEndObject();
    }
    out.writeEndObject();
  }

  public static String readId(Fields item) {
    return item.required("id", Shape.TEXT);
  }

  public static RankedEntity readRankedEntity(Fields item) {
    return new RankedEntity(
        TaggingJson.readEntity(item),
        item.field("taggedAt", Shape.TIME).value(),
        item.field("taggings", Shape.LONG).value());
  }

  public static RankedTagger readRankedTagger(Fields item) {
    return new RankedTagger(Tagger.of(readId(item)), item.required("taggings", Shape.LONG));
  }

  public static LookAlikes readLookAlikes(Fields group, @Nullable Instant asOf) {
    return new LookAlikes(
        group.required("tags", Shape.OBJECT.map(tag -> TagJson.readCounted(tag, asOf)).list()));
  }

  public static Facet readFacet(Fields facet) {
    return new Facet(TagJson.readBrief(facet), facet.required("count", Shape.LONG));
  }

  public static SimilarEntity readSimilar(Fields similar) {
    return new SimilarEntity(
        TaggingJson.readEntity(similar),
        similar.required("shared", Shape.INT),
        similar.required("score", (path, score) -> score.doubleValue()));
  }

  public static Overlap readOverlap(Fields overlap, @Nullable Instant asOf) {
    Shape<List<TagName>> names = Shape.TEXT.map(TagName::new).list();
    return new Overlap(
        overlap.required("first", Shape.LONG),
        overlap.required("both", Shape.LONG),
        overlap.required("second", Shape.LONG),
        overlap
            .optional("tags", Shape.OBJECT)
            .map(
                tags ->
                    new Overlap.Names(
                        tags.required("first", names),
                        tags.required("both", names),
                        tags.required("second", names)))
            .orElse(null),
        asOf);
  }
}
