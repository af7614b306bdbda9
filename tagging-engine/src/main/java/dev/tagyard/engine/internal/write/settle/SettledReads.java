package dev.tagyard.engine.internal.write.settle;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.schedule.Times;
import dev.tagyard.domain.tagging.Entity;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.engine.internal.catalog.Catalog;
import dev.tagyard.engine.internal.catalog.Catalogs;
import dev.tagyard.engine.internal.support.NodeClock;
import dev.tagyard.engine.internal.support.async.BatchedCalls;
import dev.tagyard.engine.internal.support.async.Failures;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.async.Scheduler;
import dev.tagyard.engine.internal.support.async.SharedCalls;
import dev.tagyard.engine.internal.support.memory.BulkReads;
import dev.tagyard.engine.internal.support.memory.MemoryBudget;
import dev.tagyard.engine.internal.support.memory.Reservation;
import dev.tagyard.engine.internal.write.Command;
import dev.tagyard.engine.internal.write.Writer;
import dev.tagyard.port.Head;
import dev.tagyard.port.TagRepository;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Stream;

/**
 * The start of every read: gets the tenant's head and settles what is due, so that an answer
 * reflects the current time even if no background task has run.
 */
public final class SettledReads {
  /** How long a question about a whole tenant waits for a backlog of starts and ends. */
  private static final Duration MAX_WAIT = Duration.ofSeconds(1);

  private static final Duration RETRY = Duration.ofMillis(100);

  private static final int ENTITIES_PER_BATCH = 100;

  private final BulkReads bulk;
  private final MemoryBudget budget;
  private final NodeClock clock;
  private final Scheduler scheduler;
  private final Executor workers;

  private final Catalogs catalogs;
  private final Writer writer;
  private final DueTransitions transitions;
  private final ClockCorrection correction;
  private final SharedCalls<TenantId, Head> heads;
  private final BatchedCalls<TenantId, EntityRef, Map<EntityRef, EntitySummary>> singles;

  public SettledReads(
      TagRepository repository,
      BulkReads bulk,
      MemoryBudget budget,
      NodeClock clock,
      Scheduler scheduler,
      Executor workers,
      Catalogs catalogs,
      Writer writer,
      DueTransitions transitions,
      ClockCorrection correction) {
    this.bulk = bulk;
    this.budget = budget;
    this.clock = clock;
    this.scheduler = scheduler;
    this.workers = workers;

    this.catalogs = catalogs;
    this.writer = writer;
    this.transitions = transitions;
    this.correction = correction;
    this.heads = new SharedCalls<>(repository::head);
    this.singles = new BatchedCalls<>(ENTITIES_PER_BATCH, this::batchedSummaries);
  }

  /** The tenant with what is due settled, unless that takes over a second. */
  public CompletableFuture<Snapshot> snapshot(TenantId tenant) {
    return head(tenant)
        .thenCompose(
            first -> {
              Instant now = clock.now(first);
              return (isDue(first, now) ? catchUp(tenant, now) : completedFuture(first))
                  .thenCompose(head -> snapshotAt(tenant, head, now));
            });
  }

  /** The tenant as it is if {@link #snapshot} turns out to be settled at this head. */
  public CompletableFuture<Snapshot> assuming(TenantId tenant, Head head) {
    return catalogs
        .at(tenant, head)
        .thenApply(catalog -> new Snapshot(tenant, head, null, catalog));
  }

  /** The tenant with nothing settled, for a read that settles its own entities. */
  public CompletableFuture<Snapshot> unsettled(TenantId tenant) {
    return head(tenant).thenCompose(head -> assuming(tenant, head));
  }

  /**
   * Settles what is due before a change of settings, so that past starts and ends follow the rules
   * and policy of their time. It spends about a second on a backlog.
   */
  public CompletableFuture<Void> settle(TenantId tenant) {
    return head(tenant)
        .thenCompose(
            head ->
                isDue(head, clock.now(head))
                    ? settleUntil(tenant, clock.now(head))
                    : completedFuture(null));
  }

  /** The tenant's tags and settings, which time does not change. */
  public CompletableFuture<Catalog> catalog(TenantId tenant) {
    return head(tenant).thenCompose(head -> catalogs.at(tenant, head));
  }

  /** These entities, in order. Only they are settled, so a backlog never makes them stale. */
  public CompletableFuture<List<Entity>> entities(TenantId tenant, List<EntityRef> refs) {
    return budget
        .open(tenant, MemoryBudget.Use.REQUESTS)
        .during(
            memory -> {
              CompletableFuture<Collection<EntitySummary>> stored = summaries(tenant, refs, memory);
              return head(tenant)
                  .thenCompose(
                      head ->
                          stored.thenCompose(summaries -> views(tenant, head, summaries, memory)));
            })
        .thenApply(
            views ->
                refs.stream()
                    .map(
                        ref ->
                            requireNonNullElseGet(
                                views.get(ref),
                                () -> Entity.of(EntitySummary.unknown(ref), Map.of())))
                    .toList());
  }

  private CompletableFuture<Snapshot> snapshotAt(TenantId tenant, Head head, Instant now) {
    Instant asOf = isDue(head, now) ? requireNonNull(head.dueAt()).minusMillis(1) : null;
    return catalogs
        .at(tenant, head)
        .thenApply(catalog -> new Snapshot(tenant, head, asOf, catalog));
  }

  /** Concurrent reads of single entities share a call, which costs a store far less than many. */
  private CompletableFuture<Collection<EntitySummary>> summaries(
      TenantId tenant, List<EntityRef> refs, Reservation memory) {
    if (refs.size() != 1) {
      return bulk.entities(tenant).all(Set.copyOf(refs), memory).thenApply(Map::values);
    }
    EntityRef ref = refs.get(0);
    return singles.get(tenant, ref).thenApply(found -> Stream.ofNullable(found.get(ref)).toList());
  }

  private CompletableFuture<Map<EntityRef, EntitySummary>> batchedSummaries(
      TenantId tenant, Set<EntityRef> refs) {
    return budget
        .open(tenant, MemoryBudget.Use.REQUESTS)
        .during(memory -> bulk.entities(tenant).all(refs, memory));
  }

  private CompletableFuture<Map<EntityRef, Entity>> views(
      TenantId tenant, Head head, Collection<EntitySummary> summaries, Reservation memory) {
    Instant now = clock.now(head);
    List<Command<Entity>> overdue = new ArrayList<>();
    Set<TagRef> tags = new HashSet<>();
    for (EntitySummary summary : summaries) {
      tags.addAll(summary.tallies().keySet());
      if (head.phase() == Head.Phase.OPEN && Times.reached(summary.dueAt(), now)) {
        overdue.add(
            Command.on(
                summary.entity(), List.of(), 0, builder -> builder.draft().view(summary.entity())));
      }
    }
    return catalogs
        .at(tenant, head)
        .thenCompose(catalog -> catalog.tagsInChunks(bulk).all(tags, memory))
        .thenCombine(
            Futures.all(writer.submitAll(tenant, overdue)),
            (named, settled) -> {
              Map<EntityRef, Entity> views = new HashMap<>();
              settled.forEach(entity -> views.put(entity.ref(), entity));
              summaries.forEach(
                  summary ->
                      views.computeIfAbsent(summary.entity(), unused -> Entity.of(summary, named)));
              return views;
            });
  }

  private CompletableFuture<Head> head(TenantId tenant) {
    return heads
        .get(tenant)
        .thenCombine(
            clock.sampled(),
            (head, unused) -> {
              if (head.phase() == Head.Phase.RESTORING) {
                throw Code.STORE_UNAVAILABLE.refusal(
                    "tenant '%s' is not whole: a restore is under way, or stopped half way; wait for it, or run it again",
                    tenant);
              }
              correction.notice(tenant, head);
              return head;
            });
  }

  private CompletableFuture<Head> catchUp(TenantId tenant, Instant now) {
    return scheduler
        .waitAtMost(settleUntil(tenant, now), MAX_WAIT)
        .thenComposeAsync(unused -> head(tenant), workers);
  }

  private CompletableFuture<Void> settleUntil(TenantId tenant, Instant now) {
    var waited = scheduler.startStopwatch();
    return Futures.until(
        () ->
            transitions
                .advance(tenant)
                .thenApply(next -> !Times.reached(next.orElse(null), now))
                .exceptionallyCompose(this::pauseIfTransient)
                .thenApply(settled -> settled || waited.passed(MAX_WAIT)));
  }

  /** A full queue or disk stops commits. Reads continue, and report the time that they reflect. */
  private CompletableFuture<Boolean> pauseIfTransient(Throwable failure) {
    return Failures.translate(failure) instanceof Refusal refusal && refusal.code().isTransient()
        ? scheduler.delay(RETRY).thenApply(unused -> false)
        : failedFuture(failure);
  }

  private static boolean isDue(Head head, Instant now) {
    return head.phase() == Head.Phase.OPEN && Times.reached(head.dueAt(), now);
  }
}
