package dev.tagyard.engine.internal.support.log;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.Json;
import dev.tagyard.api.json.Shape;
import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.event.Checkpoint;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.support.DocumentStore;
import dev.tagyard.engine.internal.support.Envelopes;
import dev.tagyard.port.Document;
import dev.tagyard.port.EventPublisher;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/**
 * Trims a log, and keeps the mark of the last trimmed event in a document. The two cannot change
 * together, so the document is written first, and holds the floor both before and after the trim.
 */
public final class LogFloor {
  private static final String ID = "log";

  private final EventPublisher events;
  private final DocumentStore documents;

  private record Trim(Checkpoint from, Checkpoint to) {
    static Trim read(Document document) {
      Fields data = Fields.stored("the log's floor", document.data());
      return new Trim(
          new Checkpoint(data.required("from", Shape.LONG), data.required("fromMark", Shape.TEXT)),
          new Checkpoint(data.required("to", Shape.LONG), data.required("toMark", Shape.TEXT)));
    }

    String data() {
      return Json.newObject()
          .put("from", from.sequence())
          .put("fromMark", from.mark())
          .put("to", to.sequence())
          .put("toMark", to.mark())
          .toString();
    }
  }

  public LogFloor(EventPublisher events, DocumentStore documents) {
    this.events = events;
    this.documents = documents;
  }

  /** Refuses a stored floor that cannot be read. */
  public static void requireReadable(Document floor) {
    Trim.read(floor);
  }

  /** The checkpoint at a floor. One that format 1 trimmed has the mark of an empty log. */
  CompletableFuture<Checkpoint> checkpoint(TenantId tenant, long floor) {
    return floor == 0
        ? completedFuture(Checkpoint.START)
        : stored(tenant).thenApply(document -> checkpointIn(document, floor));
  }

  /**
   * Raises the floor to {@code through}. If another trim has begun, it finishes that one instead,
   * since the document has room for only one.
   */
  public CompletableFuture<Void> raise(TenantId tenant, long through) {
    return stored(tenant)
        .thenCompose(
            document ->
                unfinished(tenant, document)
                    .thenCompose(
                        begun ->
                            begun.isPresent()
                                ? events.trim(tenant, begun.orElseThrow().sequence())
                                : begin(tenant, document, through)));
  }

  /** The end of the recorded trim, if that event is still in the log. */
  private CompletableFuture<Optional<Checkpoint>> unfinished(
      TenantId tenant, Optional<Document> document) {
    if (document.isEmpty()) {
      return completedFuture(Optional.empty());
    }
    Checkpoint to = Trim.read(document.orElseThrow()).to();
    return events
        .read(tenant, to.sequence() - 1, 1)
        .thenApply(
            page ->
                page.events().stream().map(Envelopes::checkpoint).filter(to::equals).findFirst());
  }

  private CompletableFuture<Void> begin(TenantId tenant, Optional<Document> seen, long through) {
    return events
        .read(tenant, through - 1, 1)
        .thenCompose(
            page -> {
              if (page.floor() >= through || page.events().isEmpty()) {
                return completedFuture(false);
              }
              var trim =
                  new Trim(
                      checkpointIn(seen, page.floor()), Envelopes.checkpoint(page.events().get(0)));
              return documents
                  .replace(DocumentKind.FLOOR, tenant, ID, seen.orElse(null), trim.data())
                  .thenApply(Optional::isPresent);
            })
        .thenCompose(
            recorded -> recorded ? events.trim(tenant, through) : CompletableFuture.allOf());
  }

  private CompletableFuture<Optional<Document>> stored(TenantId tenant) {
    return documents.read(DocumentKind.FLOOR, tenant, ID);
  }

  private static Checkpoint checkpointIn(Optional<Document> document, long floor) {
    return document.map(Trim::read).stream()
        .flatMap(trim -> Stream.of(trim.from(), trim.to()))
        .filter(checkpoint -> checkpoint.sequence() == floor)
        .findFirst()
        .orElse(new Checkpoint(floor, Checkpoint.START.mark()));
  }
}
