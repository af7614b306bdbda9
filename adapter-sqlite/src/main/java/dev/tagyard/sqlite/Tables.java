package dev.tagyard.sqlite;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.port.Document;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Head;
import dev.tagyard.port.TextForm;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** The tables that hold whole records. */
final class Tables {
  static final Table<Head> HEADS =
      new Table<>(
          "heads",
          List.of(),
          List.of(
              "version",
              "sequence",
              "time",
              "dueAt",
              "tagCount",
              "catalogVersion",
              "settingsVersion",
              "phase",
              "claim"),
          TextForm.HEAD::write,
          TextForm.HEAD::read);

  static final Table<Tag> TAGS =
      new Table<>(
          "tags",
          List.of("id"),
          List.of(
              "kind",
              "name",
              "label",
              "description",
              "color",
              "entityTypes",
              "group",
              "activateAfter",
              "activeFor",
              "onEnd",
              "aliases",
              "status",
              "mergingInto",
              "metadata",
              "createdAt"),
          TextForm.TAG::write,
          TextForm.TAG::read);

  static final Table<EntitySummary> ENTITIES =
      new Table<>(
          "entities",
          List.of("entityType", "entityId"),
          List.of(
              "isTagged",
              "dueAt",
              "updatedAt",
              "latestEventId",
              "tallies",
              "holdingRules",
              "state"),
          Tables::entityFields,
          TextForm.ENTITY::read);

  static final Table<Tagging> TAGGINGS =
      new Table<>(
          "taggings",
          List.of("entityType", "entityId", "tag", "tagger"),
          List.of("status", "appliedAt", "startsAt", "endsAt", "dueAt", "onEnd", "metadata"),
          Tables::taggingFields,
          TextForm.TAGGING::read);

  static final Table<Document> DOCUMENTS =
      new Table<>(
          "documents",
          List.of("kind", "id"),
          List.of("version", "data"),
          TextForm.DOCUMENT::write,
          TextForm.DOCUMENT::read);

  static final Table<Envelope> EVENTS =
      new Table<>(
          "events",
          List.of("sequence"),
          List.of(
              "id",
              "type",
              "version",
              "time",
              "recordedAt",
              "actorType",
              "actorId",
              "subject",
              "data"),
          TextForm.EVENT::write,
          TextForm.EVENT::read);

  private Tables() {}

  static Head head(Session session, TenantId tenant) throws SQLException {
    return HEADS.find(session, tenant).orElse(Head.EMPTY);
  }

  private static Map<String, String> entityFields(EntitySummary summary) {
    Map<String, String> fields = TextForm.ENTITY.write(summary);
    fields.put("isTagged", summary.isTagged() ? "1" : "0");
    return fields;
  }

  private static Map<String, String> taggingFields(Tagging tagging) {
    Map<String, String> fields = TextForm.TAGGING.write(tagging);
    Instant dueAt = tagging.dueAt();
    if (dueAt != null) {
      fields.put("dueAt", Long.toString(dueAt.toEpochMilli()));
    }
    return fields;
  }
}
