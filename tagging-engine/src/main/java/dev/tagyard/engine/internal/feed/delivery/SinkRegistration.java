package dev.tagyard.engine.internal.feed.delivery;

import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.Json;
import dev.tagyard.api.json.Shape;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.internal.catalog.Settings;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.port.Document;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A sink that some node publishes to. It is among the system's settings, so that a process without
 * the sink still marks its events for delivery, and does not trim them.
 *
 * @param renewedAt when a node last said that it has the sink
 */
record SinkRegistration(String id, Instant since, Instant renewedAt) implements Destination {
  /** Short, since nobody can ask a sink to retry at once. */
  private static final Duration MAX_BACKOFF = Duration.ofSeconds(30);

  /** Positions outlive the registration and travel in backups, so this is not a counter. */
  @Override
  public long revision() {
    return since.toEpochMilli();
  }

  @Override
  public Start start() {
    return new Start(revision(), null, since);
  }

  @Override
  public boolean isPaused() {
    return false;
  }

  @Override
  public boolean wants(FeedEvent event) {
    return true;
  }

  @Override
  public boolean continuesFrom(DeliveryProgress stored) {
    return stored.revision() == revision();
  }

  @Override
  public boolean isOlderThan(DeliveryProgress progress) {
    return false;
  }

  /** A pause would stop every tenant, and nobody could resume it. */
  @Override
  public boolean skipsGapAfter(DeliveryProgress progress) {
    return true;
  }

  @Override
  public Duration maxBackoff() {
    return MAX_BACKOFF;
  }

  static List<SinkRegistration> allIn(Settings system) {
    return system.documents(DocumentKind.SINK).stream().map(SinkRegistration::read).toList();
  }

  static Optional<SinkRegistration> in(Settings system, String name) {
    return system.document(DocumentKind.SINK, name).map(SinkRegistration::read);
  }

  String data() {
    return Json.newObject()
        .put("since", since.toString())
        .put("renewedAt", renewedAt.toString())
        .toString();
  }

  private static SinkRegistration read(Document document) {
    Fields data = Fields.stored("the sink", document.data());
    return new SinkRegistration(
        document.id(), data.required("since", Shape.TIME), data.required("renewedAt", Shape.TIME));
  }
}
