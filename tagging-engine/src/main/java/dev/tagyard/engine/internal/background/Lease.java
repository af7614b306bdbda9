package dev.tagyard.engine.internal.background;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.api.json.Json;
import dev.tagyard.domain.Change;
import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.support.Node;
import dev.tagyard.engine.internal.support.NodeClock;
import dev.tagyard.port.Document;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One node's right, for a while, to do a piece of a tenant's background work. It saves duplicate
 * effort; safety never rests on it, since its holder may be paused past its end.
 */
public final class Lease {
  private final Node node;
  private final TenantId tenant;
  private final Document held;

  private Lease(Node node, TenantId tenant, Document held) {
    this.node = node;
    this.tenant = tenant;
    this.held = held;
  }

  /** Takes the lease of this name, unless someone holds it. */
  public static CompletableFuture<Optional<Lease>> take(
      Node node, TenantId tenant, String name, Duration span) {
    return node.documents()
        .read(DocumentKind.LEASE, tenant, name)
        .thenCompose(
            current ->
                current.isPresent() && stands(current.get(), node.clock().now(), span)
                    ? completedFuture(Optional.empty())
                    : swap(node, tenant, name, current.orElse(null), span));
  }

  /** Gives the lease up, unless it has passed to another. */
  public CompletableFuture<Void> release() {
    return node.repository().swapDocument(tenant, Change.deleted(held)).thenAccept(unused -> {});
  }

  private static CompletableFuture<Optional<Lease>> swap(
      Node node, TenantId tenant, String name, @Nullable Document current, Duration span) {
    Document next =
        DocumentKind.LEASE.create(
            node.ids(),
            name,
            Json.newObject().put("until", node.clock().now().plus(span).toString()).toString());
    return node.repository()
        .swapDocument(tenant, new Change<>(current, next))
        .thenApply(taken -> taken ? Optional.of(new Lease(node, tenant, next)) : Optional.empty());
  }

  /** One that a clock which ran ahead has made too long is void. */
  private static boolean stands(Document lease, Instant now, Duration span) {
    Instant end = Instant.parse(Json.stored("lease", lease.data()).path("until").asText());
    return end.isAfter(now) && !NodeClock.isFarAhead(end, now.plus(span));
  }
}
