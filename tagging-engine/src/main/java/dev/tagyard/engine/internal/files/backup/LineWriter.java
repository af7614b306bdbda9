package dev.tagyard.engine.internal.files.backup;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.tagyard.api.json.Json;
import dev.tagyard.domain.Field;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.port.Envelope;
import java.io.IOException;
import java.util.TreeSet;

/** Writes a line as JSON. The field names and their order are part of the format. */
final class LineWriter {
  private LineWriter() {}

  static String text(Line line) {
    return Json.write(
        out -> {
          out.writeStartObject();
          writeFields(out, line);
          out.writeEndObject();
        });
  }

  private static void writeFields(JsonGenerator out, Line line) throws IOException {
    if (line instanceof Line.Start start) {
      Json.text(out, "record", "tagyard-backup");
      out.writeNumberField("format", start.format());
    } else if (line instanceof Line.NeededTag needed) {
      Json.text(out, "record", "system-tag");
      Json.text(out, "id", needed.id());
      Json.text(out, "name", needed.name());
    } else if (line instanceof Line.OfTag of) {
      writeTag(out, of.tag());
    } else if (line instanceof Line.OfDocument document) {
      Json.text(out, "record", "document");
      Json.word(out, "kind", document.kind());
      Json.text(out, "id", document.id());
      Json.text(out, "data", document.data());
    } else if (line instanceof Line.OfEntity of) {
      writeEntity(out, of.summary());
    } else if (line instanceof Line.OfTagging of) {
      writeTagging(out, of.tagging());
    } else if (line instanceof Line.OfEvent of) {
      writeEvent(out, of.event());
    } else if (line instanceof Line.End end) {
      Json.text(out, "record", "end");
      out.writeNumberField("lines", end.lines());
      out.writeNumberField("sequence", end.sequence());
    }
  }

  private static void writeTag(JsonGenerator out, Tag tag) throws IOException {
    Json.text(out, "record", "tag");
    Json.text(out, "id", tag.id());
    Json.text(out, "name", tag.name());
    Json.text(out, "label", tag.label());
    Json.text(out, "description", tag.description());
    Json.text(out, "color", tag.color());
    Json.texts(out, "entityTypes", tag.entityTypes().listed());
    Json.text(out, "group", tag.group());
    Json.text(out, "activateAfter", tag.defaults().activateAfter());
    Json.text(out, "activeFor", tag.defaults().activeFor());
    Json.word(out, "onEnd", tag.defaults().onEnd());
    Json.texts(out, "aliases", tag.aliases());
    Json.word(out, "status", tag.status());
    Json.text(out, "mergingInto", tag.mergingInto());
    Json.raw(out, "metadata", tag.metadata().text());
    Json.text(out, "createdAt", tag.createdAt());
    Json.field(out, "parent", Field.unlessNull(tag.parent()));
  }

  private static void writeEntity(JsonGenerator out, EntitySummary summary) throws IOException {
    Json.text(out, "record", "entity");
    Json.text(out, "entity", summary.entity());
    Json.raw(out, "state", String.valueOf(summary.state()));
    Json.texts(out, "holdingRules", new TreeSet<>(summary.holdingRules()));
    Json.text(out, "updatedAt", summary.updatedAt());
    Json.text(out, "latestEventId", summary.latestEventId());
  }

  private static void writeTagging(JsonGenerator out, Tagging tagging) throws IOException {
    Json.text(out, "record", "tagging");
    Json.text(out, "entity", tagging.entity());
    Json.text(out, "tag", tagging.tag());
    Json.text(out, "tagger", tagging.tagger());
    Json.word(out, "status", tagging.status());
    Json.text(out, "appliedAt", tagging.appliedAt());
    Json.text(out, "startsAt", tagging.schedule().startsAt());
    Json.text(out, "endsAt", tagging.schedule().endsAt());
    Json.word(out, "onEnd", tagging.schedule().onEnd());
    Json.raw(out, "metadata", tagging.metadata().text());
  }

  private static void writeEvent(JsonGenerator out, Envelope event) throws IOException {
    Json.text(out, "record", "event");
    out.writeNumberField("sequence", event.sequence());
    Json.text(out, "id", event.id());
    Json.text(out, "type", event.type());
    out.writeNumberField("version", event.version());
    Json.text(out, "time", event.time());
    Json.text(out, "recordedAt", event.recordedAt());
    Json.text(out, "actorType", event.actorType());
    Json.text(out, "actorId", event.actorId());
    Json.text(out, "subject", event.subject());
    Json.text(out, "data", event.data());
  }
}
