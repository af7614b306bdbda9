package dev.tagyard.engine.internal.feed.delivery;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.event.EventSink;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.support.TaskRunner;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.async.Scheduler;
import dev.tagyard.engine.internal.support.async.SharedCalls;
import dev.tagyard.engine.internal.support.memory.MemoryBudget;
import dev.tagyard.port.Commit;
import dev.tagyard.port.Head;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;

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
   * By then every node has also seen a change to the system's destinations.
   */
  private static final Duration QUIET = Duration.ofSeconds(5);

  private static final Duration CLOSE_LIMIT = Duration.ofSeconds(2);

  private final DeliveryState store;
  private final InstantSource clock;
  private final Scheduler scheduler;
  private final Transports transports;
  private final SinkBacklog backlog;
  private final AtomicBoolean refreshing = new AtomicBoolean();
  private final DeliveryPool pool;
  private final SharedCalls<TenantId, Void> sweeps = new SharedCalls<>(system -> sweep());

  public Deliveries(
      DeliveryState store,
      Transports transports,
      MemoryBudget budget,
      InstantSource clock,
      Scheduler scheduler,
      Executor workers) {
    this.store = store;
    this.clock = clock;
    this.scheduler = scheduler;
    this.transports = transports;
    this.backlog = new SinkBacklog(clock);
    var parts =
        new DeliveryWorker.Parts(store, transports, backlog, budget, clock, scheduler, workers);
    this.pool = new DeliveryPool(route -> new DeliveryWorker(parts, route));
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
          .destinations(tenant, commit.next())
          .thenAccept(all -> all.forEach(this::dispatchUnlessPaused));
    }
  }

  @Override
  public CompletableFuture<Optional<Instant>> run(TenantId tenant, Head head) {
    Instant now = clock.instant();
    if (tenant.isSystem()) {
      return runForSystem(head, now);
    }
    return store
        .loadAll(tenant, head)
        .thenCompose(
            routes -> {
              Optional<Instant> next = startReady(routes);
              if (!isBusy(head, next, now)) {
                return postpone(tenant, head, next);
              }
              // Postponing the hint each time could hide it from the node that has the transport.
              boolean needsAnotherNode = routes.stream().anyMatch(this::needsAnotherNode);
              return completedFuture(Optional.of(needsAnotherNode ? now : now.plus(BUSY_INTERVAL)));
            });
  }

  /** How far the sink is behind. */
  public EventSink.Lag sinkLag() {
    return backlog.lag();
  }

  /** Reads again some of the sink's routes that another node may have caught up. */
  public void refreshSinkLag() {
    if (refreshing.compareAndSet(false, true)) {
      Futures.started(() -> Futures.all(backlog.stale().stream().map(this::observe).toList()))
          .whenComplete((done, failure) -> refreshing.set(false));
    }
  }

  /** Waits briefly for the workers to release their leases. */
  public void close() {
    scheduler.waitAtMost(pool.close(), CLOSE_LIMIT).join();
  }

  /** The system's hint means that its destinations changed. It has no events of its own to send. */
  private CompletableFuture<Optional<Instant>> runForSystem(Head head, Instant now) {
    Instant quietAt = quietAt(head, now);
    return quietAt.isAfter(now)
        ? completedFuture(Optional.of(quietAt))
        : sweep().thenCompose(unused -> postpone(TenantId.SYSTEM, head, Optional.empty()));
  }

  /** Finds the tenants that a change to the system's destinations has given work. */
  private CompletableFuture<Void> sweep() {
    return store.markTenants(
        (tenant, head) -> store.loadAll(tenant, head).thenApply(this::startReady));
  }

  /** Returns the earliest time at which a route needs checking again; empty if all are idle. */
  private Optional<Instant> startReady(List<RouteState> routes) {
    routes.forEach(backlog::observe);
    return routes.stream()
        .map(this::startIfReady)
        .flatMap(Optional::stream)
        .min(Comparator.naturalOrder());
  }

  private Optional<Instant> startIfReady(RouteState state) {
    if (isIdle(state)) {
      return Optional.empty();
    }
    Destination destination = state.destination();
    Instant now = clock.instant();
    Instant ready = state.progress().readyAt(destination, now);
    if (destination.isPaused() || !ready.isAfter(now)) {
      dispatch(state.route(), destination);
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

  private CompletableFuture<Void> observe(DeliveryRoute route) {
    return store
        .load(route)
        .thenAccept(state -> state.ifPresentOrElse(backlog::observe, () -> backlog.forget(route)));
  }

  private void dispatchUnlessPaused(DeliveryRoute route, Destination destination) {
    if (!destination.isPaused()) {
      dispatch(route, destination);
    }
  }

  private void dispatch(DeliveryRoute route, Destination destination) {
    transports.to(destination).ifPresent(transport -> pool.dispatch(route, transport.receiver()));
  }

  private boolean needsAnotherNode(RouteState state) {
    return !isIdle(state) && transports.to(state.destination()).isEmpty();
  }

  private static boolean isIdle(RouteState state) {
    return state.position() == state.head()
        || (state.destination().isPaused() && state.recorded() && !state.isDestinationStale());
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
