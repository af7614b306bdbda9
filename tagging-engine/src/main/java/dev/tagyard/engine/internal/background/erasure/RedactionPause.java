package dev.tagyard.engine.internal.background.erasure;

import dev.tagyard.api.json.Json;
import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.support.DocumentStore;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.port.Document;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Asks a tenant's erasures not to begin redacting, so that a long read can finish. A read-only
 * store cannot be asked, and an erasure waits for a day at most, so correctness must not depend on
 * it.
 */
public final class RedactionPause implements AutoCloseable {
  private static final String ID_PREFIX = "redaction-pause-";
  private static final String UNTIL = "until";

  private final DocumentStore documents;
  private final TenantId tenant;
  private final String id;
  private Optional<Document> stored = Optional.empty();

  /** Each reader has an id of its own. Nothing is stored yet. */
  public RedactionPause(DocumentStore documents, TenantId tenant, String reader) {
    this.documents = documents;
    this.tenant = tenant;
    this.id = ID_PREFIX + reader;
  }

  /**
   * Whether any reader has asked. Drops the pauses that have run out, whose readers may be dead.
   */
  static CompletableFuture<Boolean> isInForce(
      DocumentStore documents, TenantId tenant, Instant now) {
    return documents
        .readAll(DocumentKind.LEASE, tenant)
        .thenCompose(
            leases -> {
              List<Document> pauses =
                  leases.stream().filter(lease -> lease.id().startsWith(ID_PREFIX)).toList();
              List<Document> over =
                  pauses.stream().filter(pause -> !endOf(pause).isAfter(now)).toList();
              return Futures.all(
                      over.stream().map(pause -> documents.delete(tenant, pause)).toList())
                  .thenApply(unused -> over.size() < pauses.size());
            });
  }

  /** Begins or prolongs the pause. Blocks. */
  public void until(Instant end) {
    String data = Json.newObject().put(UNTIL, end.toString()).toString();
    stored =
        documents
            .read(DocumentKind.LEASE, tenant, id)
            .thenCompose(
                seen -> documents.replace(DocumentKind.LEASE, tenant, id, seen.orElse(null), data))
            .exceptionally(failure -> stored)
            .join();
  }

  @Override
  public void close() {
    stored.ifPresent(
        pause -> documents.delete(tenant, pause).exceptionally(failure -> false).join());
  }

  private static Instant endOf(Document pause) {
    return Instant.parse(Json.stored("pause", pause.data()).path(UNTIL).asText());
  }
}
