package dev.tagyard.postgres;

import static dev.tagyard.postgres.Column.constant;
import static dev.tagyard.postgres.Column.instant;
import static dev.tagyard.postgres.Column.instantOrNull;
import static dev.tagyard.postgres.Column.number;
import static dev.tagyard.postgres.Column.text;
import static dev.tagyard.postgres.Column.time;

import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Document;
import dev.tagyard.port.DueHint;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Head;
import io.vertx.sqlclient.Row;
import java.util.List;
import java.util.function.Function;

/** A tenant's head, events, documents and hints, as rows. */
final class TenantRows {
  static final Table<Envelope, Envelope> EVENTS =
      new Table<>(
          "events",
          Function.identity(),
          List.of(number("sequence", Envelope::sequence)),
          List.of(
              text("event_id", Envelope::id),
              text("type", Envelope::type),
              number("data_version", Envelope::version),
              time("occurred_at", Envelope::time),
              time("recorded_at", Envelope::recordedAt),
              text("actor_type", Envelope::actorType),
              text("actor_id", Envelope::actorId),
              text("subject", Envelope::subject),
              text("data", Envelope::data)));

  static final Table<Document, Document> DOCUMENTS =
      new Table<>(
          "documents",
          Function.identity(),
          List.of(text("kind", Document::kind), text("document_id", Document::id)),
          List.of(text("version", Document::version), text("data", Document::data)));

  private TenantRows() {}

  static Head head(Row row) {
    return new Head(
        row.getString("version"),
        row.getLong("sequence"),
        instant(row, "clock"),
        instantOrNull(row, "due_at"),
        row.getLong("tag_count"),
        row.getString("catalog_version"),
        row.getString("settings_version"),
        constant(row, "phase", Head.Phase.class),
        row.getString("claim"));
  }

  static Envelope event(Row row) {
    return new Envelope(
        row.getLong("sequence"),
        row.getString("event_id"),
        row.getString("type"),
        row.getInteger("data_version"),
        instant(row, "occurred_at"),
        instant(row, "recorded_at"),
        row.getString("actor_type"),
        row.getString("actor_id"),
        row.getString("subject"),
        row.getString("data"));
  }

  static Document document(Row row) {
    return new Document(
        row.getString("kind"),
        row.getString("document_id"),
        row.getString("version"),
        row.getString("data"));
  }

  static DueHint hint(Row row) {
    return new DueHint(
        tenant(row), row.getString("chore"), instant(row, "due_at"), row.getString("token"));
  }

  static TenantId tenant(Row row) {
    return new TenantId(row.getString("tenant"));
  }
}
