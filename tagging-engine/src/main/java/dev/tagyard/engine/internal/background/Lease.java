package dev.tagyard.engine.internal.background;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.api.json.Json;
import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.support.DocumentStore;
import dev.tagyard.engine.internal.support.NodeClock;
import dev.tagyard.port.Document;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One node's right, for a limited time, to do one kind of a tenant's background work. It only
 * avoids duplicate work: correctness cannot depend on it, since its holder may be paused past its
 * end.
 */
record Lease(DocumentStore documents, NodeClock clock, String name, Duration span) {
  /** Takes the lease, runs {@code work} and releases it. Empty if another node holds it. */
  <T> CompletableFuture<Optional<T>> whileHeld(
      TenantId tenant, Supplier<CompletableFuture<T>> work) {
    return documents
        .read(DocumentKind.LEASE, tenant, name)
        .thenCompose(current -> acquire(tenant, current.orElse(null)))
        .thenCompose(
            held ->
                held.isEmpty()
                    ? completedFuture(Optional.empty())
                    : releaseAfter(work.get(), tenant, held.get()));
  }

  private CompletableFuture<Optional<Document>> acquire(
      TenantId tenant, @Nullable Document current) {
    if (current != null && isInForce(current)) {
      return completedFuture(Optional.empty());
    }
    String data = Json.newObject().put("until", clock.now().plus(span).toString()).toString();
    return documents.replace(DocumentKind.LEASE, tenant, name, current, data);
  }

  private <T> CompletableFuture<Optional<T>> releaseAfter(
      CompletableFuture<T> work, TenantId tenant, Document held) {
    return work.handle((result, failure) -> held)
        .thenCompose(lease -> documents.delete(tenant, lease))
        .thenCompose(released -> work.thenApply(Optional::of));
  }

  /** A lease that was dated by a clock which ran far ahead is ignored. */
  private boolean isInForce(Document lease) {
    Instant now = clock.now();
    Instant end = Instant.parse(Json.stored("lease", lease.data()).path("until").asText());
    return end.isAfter(now) && !NodeClock.isFarAhead(end, now.plus(span));
  }
}
