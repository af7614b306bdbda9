package dev.tagyard.engine.internal.write;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.support.async.Scheduler;
import dev.tagyard.engine.internal.support.async.Stopwatch;
import dev.tagyard.port.Head;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A marker on a tenant's head that reserves the next commit for a node that has lost a conflict.
 * Without it, a node with large batches would always lose to one with small batches. It gives
 * fairness only: correctness does not depend on it.
 */
final class Claim {
  /** A claim that is this old belongs to a node that has died or stalled, and is taken over. */
  private static final Duration LIFETIME = Duration.ofSeconds(2);

  private static final Duration MIN_BACKOFF = Duration.ofMillis(1);

  /** The backoff grows by this fraction of the time that the other node has held its claim. */
  private static final int BACKOFF_DIVISOR = 16;

  private final CommitStore store;
  private final Scheduler scheduler;
  private final TenantId tenant;
  private final String id;
  private @Nullable String otherClaim;
  private Stopwatch otherAge;

  Claim(CommitStore store, Scheduler scheduler, TenantId tenant, String id) {
    this.store = store;
    this.scheduler = scheduler;
    this.tenant = tenant;
    this.id = id;
    this.otherAge = scheduler.startStopwatch();
  }

  TenantId tenant() {
    return tenant;
  }

  boolean allowsCommitOn(Head head) {
    return head.claim() == null || id.equals(head.claim());
  }

  /** Tries once to claim the head, after a backoff if another node has it, and returns the head. */
  CompletableFuture<Head> tryAcquire() {
    CompletableFuture<Void> backoff =
        otherClaim == null
            ? completedFuture(null)
            : scheduler.delay(MIN_BACKOFF.plus(otherAge.elapsed().dividedBy(BACKOFF_DIVISOR)));
    return backoff
        .thenCompose(
            unused -> store.swapClaim(tenant, otherAge.passed(LIFETIME) ? otherClaim : null, id))
        .thenApply(this::noteHolder);
  }

  /** Reads the head again, and gives up the claim if {@code base} holds it. */
  CompletableFuture<Head> release(Head base) {
    return base.claim() == null ? store.head(tenant) : store.swapClaim(tenant, id, null);
  }

  private Head noteHolder(Head head) {
    String holder = allowsCommitOn(head) ? null : head.claim();
    if (!Objects.equals(holder, otherClaim)) {
      otherClaim = holder;
      otherAge = scheduler.startStopwatch();
    }
    return head;
  }
}
