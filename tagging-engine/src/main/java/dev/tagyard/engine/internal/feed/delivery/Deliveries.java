package dev.tagyard.engine.internal.feed.delivery;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.support.TaskRunner;
import dev.tagyard.engine.internal.support.async.Scheduler;
import dev.tagyard.engine.internal.support.async.SharedCalls;
import dev.tagyard.engine.internal.support.memory.MemoryBudget;
import dev.tagyard.engine.webhook.WebhookSender;
import dev.tagyard.port.Commit;
import dev.tagyard.port.Head;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/**
 * Starts a worker for each route that has events to send: at once after this node's commits, and
 * from the tenant's hint after any node's. The hint stays until all of the tenant's routes are
 * idle, so a crash loses nothing.
 */
public final class Deliveries implements TaskRunner {
  /** How often a tenant with recent commits or pending deliveries is checked. */
  private static final Duration BUSY_INTERVAL = Duration.ofMillis(500);

  /**
   * Postponing a hint costs a fence, so it waits until the tenant has had no commit for this long.
   * By then every node has also seen a change to the system's webhooks.
   */
  private static final Duration QUIET = Duration.ofSeconds(5);

  private static final Duration CLOSE_LIMIT = Duration.ofSeconds(2);

  private final DeliveryState store;
  private final InstantSource clock;
  private final Scheduler scheduler;
  private final DeliveryPool pool;
  private final SharedCalls<TenantId, Void> sweeps = new SharedCalls<>(system -> sweep());

  public Deliveries(
      DeliveryState store,
      WebhookSender sender,
      MemoryBudget budget,
      InstantSource clock,
      Scheduler scheduler,
      Executor workers) {
    this.store = store;
    this.clock = clock;
    this.scheduler = scheduler;
    this.pool =
        new DeliveryPool(
            route -> new DeliveryWorker(store, sender, budget, clock, scheduler, workers, route));
  }

  /** Only lowers latency: if it fails, the hint has the same effect later. */
  public void onCommit(Commit commit) {
    TenantId tenant = commit.tenant();
    boolean changesWebhooks =
        commit.changes().documents().stream()
            .anyMatch(change -> change.latest().kind().equals(DocumentKind.WEBHOOK.word()));
    if (tenant.isSystem()) {
      if (changesWebhooks) {
        sweeps.get(tenant);
      }
    } else if (changesWebhooks || !commit.events().isEmpty()) {
      store
          .webhooks(tenant, commit.next())
          .thenAccept(all -> all.forEach(this::dispatchUnlessPaused));
    }
  }

  @Override
  public CompletableFuture<Optional<Instant>> run(TenantId tenant, Head head) {
    Instant now = clock.instant();
    if (tenant.isSystem()) {
      return runForSystem(head, now);
    }
    return startReadyRoutes(tenant, head)
        .thenCompose(
            next ->
                isBusy(head, next, now)
                    ? completedFuture(Optional.of(now.plus(BUSY_INTERVAL)))
                    : postpone(tenant, head, next));
  }

  /** Waits briefly for the workers to release their leases. */
  public void close() {
    scheduler.waitAtMost(pool.close(), CLOSE_LIMIT).join();
  }

  /** The system's hint means that its webhooks changed. It has no events of its own to send. */
  private CompletableFuture<Optional<Instant>> runForSystem(Head head, Instant now) {
    Instant quietAt = quietAt(head, now);
    return quietAt.isAfter(now)
        ? completedFuture(Optional.of(quietAt))
        : sweep().thenCompose(unused -> postpone(TenantId.SYSTEM, head, Optional.empty()));
  }

  /** Finds the tenants that a change to the system's webhooks has given work. */
  private CompletableFuture<Void> sweep() {
    return store.markTenants(this::startReadyRoutes);
  }

  /** Returns the earliest time at which a route needs checking again; empty if all are idle. */
  private CompletableFuture<Optional<Instant>> startReadyRoutes(TenantId tenant, Head head) {
    return store
        .loadAll(tenant, head)
        .thenApply(
            routes ->
                routes.stream()
                    .map(this::startIfReady)
                    .flatMap(Optional::stream)
                    .min(Comparator.naturalOrder()));
  }

  private Optional<Instant> startIfReady(RouteState state) {
    Registration webhook = state.webhook();
    if (state.position() == state.head()
        || (webhook.isPaused() && state.recorded() && !state.isWebhookStale())) {
      return Optional.empty();
    }
    Instant now = clock.instant();
    Instant ready = state.progress().readyAt(webhook, now);
    if (webhook.isPaused() || !ready.isAfter(now)) {
      pool.dispatch(state.route(), webhook.url());
      return Optional.of(now);
    }
    // A lease is usually released long before its end.
    return Optional.of(state.progress().leased() ? now : ready);
  }

  /** Returns {@code next} after a fence, so that no commit in flight can add work unnoticed. */
  private CompletableFuture<Optional<Instant>> postpone(
      TenantId tenant, Head seen, Optional<Instant> next) {
    return store
        .fence(tenant, seen)
        .thenApply(fenced -> fenced ? next : Optional.of(clock.instant()));
  }

  private void dispatchUnlessPaused(DeliveryRoute route, Registration webhook) {
    if (!webhook.isPaused()) {
      pool.dispatch(route, webhook.url());
    }
  }

  private static boolean isBusy(Head head, Optional<Instant> next, Instant now) {
    return quietAt(head, now).isAfter(now)
        || next.filter(time -> time.isBefore(now.plus(QUIET))).isPresent();
  }

  /** A tenant whose time is far ahead of this node's counts as quiet, or it never would be. */
  private static Instant quietAt(Head head, Instant now) {
    return head.time().isAfter(now.plus(QUIET)) ? now : head.time().plus(QUIET);
  }
}
