package dev.tagyard.engine.internal.write;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.support.Node;
import dev.tagyard.engine.internal.support.async.Stopwatch;
import dev.tagyard.port.Head;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A loser's claim to the next turn. Without it, a node with large batches would never win against
 * one with small ones. Safety does not rest on it.
 */
final class Claim {
  /** A claim that stands this long belongs to a node that has died or stalled. */
  private static final Duration LIFETIME = Duration.ofSeconds(2);

  private static final Duration SHORTEST_PAUSE = Duration.ofMillis(1);
  private static final int PAUSES_PER_WAIT = 16;

  private final Node node;
  private final TenantId tenant;
  private final String id;
  private @Nullable String rival;
  private Stopwatch rivalAge;

  Claim(Node node, TenantId tenant) {
    this.node = node;
    this.tenant = tenant;
    this.rivalAge = node.scheduler().startStopwatch();
    this.id = node.ids().next();
  }

  /** Whether a commit on this head could succeed. */
  boolean admits(Head head) {
    return head.claim() == null || id.equals(head.claim());
  }

  /** Tries once to claim the turn, after a pause if another holds it, and returns the head. */
  CompletableFuture<Head> attempt() {
    CompletableFuture<Void> pause =
        rival == null
            ? completedFuture(null)
            : node.scheduler()
                .delay(SHORTEST_PAUSE.plus(rivalAge.elapsed().dividedBy(PAUSES_PER_WAIT)));
    return pause
        .thenCompose(
            unused ->
                node.repository().swapClaim(tenant, rivalAge.passed(LIFETIME) ? rival : null, id))
        .thenApply(
            head -> {
              String holder = admits(head) ? null : head.claim();
              if (!Objects.equals(holder, rival)) {
                rival = holder;
                rivalAge = node.scheduler().startStopwatch();
              }
              return head;
            });
  }

  /** Reads the head again, and gives up the claim if {@code base} holds it. */
  CompletableFuture<Head> release(Head base) {
    return base.claim() == null
        ? node.repository().head(tenant)
        : node.repository().swapClaim(tenant, id, null);
  }
}
