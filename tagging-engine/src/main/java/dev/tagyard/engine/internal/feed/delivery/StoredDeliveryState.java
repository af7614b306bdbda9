package dev.tagyard.engine.internal.feed.delivery;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.event.Checkpoint;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.internal.catalog.Catalogs;
import dev.tagyard.engine.internal.support.BackgroundTask;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.support.DocumentStore;
import dev.tagyard.engine.internal.support.DueHints;
import dev.tagyard.engine.internal.support.NodeClock;
import dev.tagyard.engine.internal.support.Pager;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.log.LogReader;
import dev.tagyard.engine.internal.write.Command;
import dev.tagyard.engine.internal.write.Writer;
import dev.tagyard.engine.internal.write.settle.SettledReads;
import dev.tagyard.port.Document;
import dev.tagyard.port.Head;
import dev.tagyard.port.TagRepository;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Keeps each route's progress in a document that is written outside commits. */
public final class StoredDeliveryState implements DeliveryState {
  /** A position whose webhook is unknown for this long is not just newer than this node's cache. */
  private static final Duration ORPHAN_AGE = Duration.ofMinutes(1);

  private final TagRepository repository;
  private final DocumentStore documents;
  private final DueHints hints;
  private final LogReader log;
  private final NodeClock clock;
  private final Catalogs catalogs;
  private final SettledReads reads;
  private final Writer writer;

  public StoredDeliveryState(
      TagRepository repository,
      DocumentStore documents,
      DueHints hints,
      LogReader log,
      NodeClock clock,
      Catalogs catalogs,
      SettledReads reads,
      Writer writer) {
    this.repository = repository;
    this.documents = documents;
    this.hints = hints;
    this.log = log;
    this.clock = clock;
    this.catalogs = catalogs;
    this.reads = reads;
    this.writer = writer;
  }

  @Override
  public CompletableFuture<Map<DeliveryRoute, Destination>> destinations(
      TenantId tenant, Head head) {
    return catalogs.at(tenant, head).thenApply(catalog -> DeliveryRoute.allOf(tenant, catalog));
  }

  @Override
  public CompletableFuture<List<RouteState>> loadAll(TenantId tenant, Head head) {
    return destinations(tenant, head)
        .thenCombine(
            documents.readAll(DocumentKind.POSITION, tenant),
            (destinations, positions) -> {
              Map<String, Document> byId = new HashMap<>();
              positions.forEach(position -> byId.put(position.id(), position));
              List<CompletableFuture<RouteState>> states = new ArrayList<>();
              destinations.forEach(
                  (route, destination) ->
                      states.add(
                          resolve(route, destination, head.sequence(), byId.remove(route.id()))));
              byId.values().forEach(orphan -> deleteIfOld(tenant, orphan));
              return states;
            })
        .thenCompose(Futures::all);
  }

  /** Whether every webhook and sink that is not paused has passed an event of the tenant's. */
  public CompletableFuture<Boolean> havePassed(TenantId tenant, Head head, long sequence) {
    return loadAll(tenant, head)
        .thenApply(
            routes ->
                routes.stream()
                    .allMatch(
                        route -> route.destination().isPaused() || route.position() >= sequence));
  }

  @Override
  public CompletableFuture<Optional<RouteState>> load(DeliveryRoute route) {
    return reads
        .snapshot(route.tenant())
        .thenCompose(
            snapshot -> {
              Optional<? extends Destination> destination = route.destination(snapshot.catalog());
              return destination.isEmpty() || !isOpen(snapshot.head())
                  ? completedFuture(Optional.empty())
                  : load(route, destination.get(), snapshot.head().sequence())
                      .thenApply(Optional::of);
            });
  }

  CompletableFuture<RouteState> load(DeliveryRoute route, Destination destination, long head) {
    return position(route.tenant(), route.id())
        .thenCompose(stored -> resolve(route, destination, head, stored.orElse(null)));
  }

  /** The last of a tenant's events that every sink has published: the head's, if there is none. */
  public CompletableFuture<Long> publishedThrough(TenantId tenant, Head head) {
    if (tenant.isSystem()) {
      return completedFuture(head.sequence());
    }
    return catalogs
        .systemSettings()
        .thenCompose(
            system ->
                Futures.all(
                    SinkRegistration.allIn(system).stream()
                        .map(
                            sink ->
                                load(
                                    new DeliveryRoute(tenant, TenantId.SYSTEM, sink.id()),
                                    sink,
                                    head.sequence()))
                        .toList()))
        .thenApply(
            routes -> routes.stream().map(RouteState::position).reduce(head.sequence(), Math::min));
  }

  @Override
  public CompletableFuture<Long> lastSequence(TenantId tenant) {
    return repository.head(tenant).thenApply(Head::sequence);
  }

  @Override
  public CompletableFuture<List<FeedEvent>> eventsAfter(
      TenantId tenant, Checkpoint position, int limit) {
    return log.read(tenant, position, limit);
  }

  @Override
  public CompletableFuture<Optional<Gap>> gapAfter(RouteState state) {
    TenantId tenant = state.route().tenant();
    CompletableFuture<Optional<Document>> stored = position(tenant, state.route().id());
    return repository
        .head(tenant)
        .thenCompose(
            head ->
                stored.thenCompose(
                    document ->
                        isOpen(head) && Objects.equals(document.orElse(null), state.document())
                            ? log.floor(tenant)
                                .thenCompose(floor -> gap(state, floor, head))
                                .thenApply(Optional::of)
                            : completedFuture(Optional.empty())));
  }

  @Override
  public CompletableFuture<Optional<RouteState>> save(RouteState seen, DeliveryProgress next) {
    return documents
        .replace(
            DocumentKind.POSITION,
            seen.route().tenant(),
            seen.route().id(),
            seen.document(),
            next.data())
        .thenApply(saved -> saved.map(document -> seen.saved(next, document)));
  }

  @Override
  public CompletableFuture<?> reportToSystem(DeliveryRoute route, DeliveryProgress progress) {
    String error = progress.lastError();
    CompletableFuture<Optional<Document>> stored = position(TenantId.SYSTEM, route.id());
    if (error == null) {
      return stored.thenCompose(
          found -> delete(TenantId.SYSTEM, found.filter(report -> isAbout(route, report))));
    }
    var report =
        new DeliveryProgress(
            progress.revision(),
            Checkpoint.START,
            progress.failures(),
            route.describe(error),
            false,
            clock.now());
    return stored.thenCompose(
        found ->
            documents.replace(
                DocumentKind.POSITION,
                TenantId.SYSTEM,
                route.id(),
                found.orElse(null),
                report.data()));
  }

  /** The latest error of a system webhook in any tenant. */
  CompletableFuture<Optional<String>> systemError(Registration webhook) {
    return position(TenantId.SYSTEM, webhook.id())
        .thenApply(
            stored ->
                stored
                    .map(DeliveryProgress::read)
                    .filter(progress -> progress.revision() == webhook.revision())
                    .map(DeliveryProgress::lastError));
  }

  CompletableFuture<Boolean> deletePosition(TenantId tenant, String webhook) {
    return position(tenant, webhook).thenCompose(stored -> delete(tenant, stored));
  }

  @Override
  public CompletableFuture<Boolean> pause(RouteState seen, Registration.Pause pause) {
    return writer.submit(
        seen.route().owner(),
        Command.alone(
            builder -> WebhookDecisions.pauseIfUnchanged(builder, seen.destination(), pause)));
  }

  @Override
  public CompletableFuture<Boolean> fence(TenantId tenant, Head seen) {
    return writer.submit(
        tenant,
        Command.alone(
            builder -> {
              Head base = builder.base();
              boolean unchanged =
                  base.sequence() == seen.sequence()
                      && base.settingsVersion().equals(seen.settingsVersion());
              if (unchanged) {
                builder.fence();
              }
              return unchanged;
            }));
  }

  @Override
  public CompletableFuture<Void> markTenants(
      BiFunction<TenantId, Head, CompletableFuture<Optional<Instant>>> due) {
    return catalogs
        .refreshSystem()
        .thenCompose(
            unused ->
                Pager.forEachTenant(
                    repository,
                    tenant -> tenant.isSystem() ? completedFuture(null) : mark(tenant, due)));
  }

  private CompletableFuture<Void> mark(
      TenantId tenant, BiFunction<TenantId, Head, CompletableFuture<Optional<Instant>>> due) {
    return repository
        .head(tenant)
        .thenCompose(
            head ->
                LogReader.endOf(head) == 0
                    ? completedFuture(Optional.<Instant>empty())
                    : due.apply(tenant, head))
        .thenCompose(
            next ->
                next.map(time -> hints.mark(BackgroundTask.DELIVERY, tenant, time))
                    .orElseGet(CompletableFuture::allOf));
  }

  /** Uses the stored progress, unless the destination has since been given another start. */
  private CompletableFuture<RouteState> resolve(
      DeliveryRoute route, Destination destination, long head, @Nullable Document document) {
    Destination.Start start = destination.start();
    DeliveryProgress stored = document == null ? null : DeliveryProgress.read(document);
    if (stored != null && destination.continuesFrom(stored)) {
      return completedFuture(new RouteState(route, destination, head, stored, document, true));
    }
    Long after = start.after();
    // The lease is kept: an attempt may be under way, and a receiver gets one event at a time.
    boolean leased = stored != null && stored.leased();
    Instant until = stored == null ? clock.now() : stored.until();
    return (after == null
            ? log.lastBefore(route.tenant(), start.since(), 0, head)
            : completedFuture(after))
        .thenApply(
            position ->
                new DeliveryProgress(
                    start.revision(), new Checkpoint(position, null), 0, null, leased, until))
        .thenApply(progress -> new RouteState(route, destination, head, progress, document, false));
  }

  private CompletableFuture<Gap> gap(RouteState state, long floor, Head head) {
    if (floor > state.position()) {
      String cause = "events " + (state.position() + 1) + " to " + floor;
      return completedFuture(
          new Gap(cause + " passed the retention before they were delivered", floor));
    }
    // Where the other log diverged is unknown, but its own events are newer than the progress.
    String cause =
        "its position "
            + state.position()
            + " is from another log, since the tenant was restored or its store lost data";
    return log.lastBefore(
            state.route().tenant(), state.progress().writtenNoEarlierThan(), floor, head.sequence())
        .thenApply(end -> new Gap(cause, end));
  }

  /** A sink's position is kept, so that it goes on from there if it comes back. */
  private void deleteIfOld(TenantId tenant, Document orphan) {
    if (DeliveryRoute.isWebhook(orphan.id())
        && DeliveryProgress.read(orphan).until().plus(ORPHAN_AGE).isBefore(clock.now())) {
      documents.delete(tenant, orphan);
    }
  }

  private CompletableFuture<Optional<Document>> position(TenantId tenant, String id) {
    return documents.read(DocumentKind.POSITION, tenant, id);
  }

  private CompletableFuture<Boolean> delete(TenantId tenant, Optional<Document> document) {
    return document.map(found -> documents.delete(tenant, found)).orElse(completedFuture(false));
  }

  private static boolean isAbout(DeliveryRoute route, Document report) {
    String error = DeliveryProgress.read(report).lastError();
    return error != null && error.startsWith(route.describe(""));
  }

  private static boolean isOpen(Head head) {
    return !head.isEmpty() && head.phase() == Head.Phase.OPEN;
  }
}
