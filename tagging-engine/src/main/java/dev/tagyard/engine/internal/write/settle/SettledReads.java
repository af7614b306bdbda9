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
import dev.tagyard.engine.internal.support.Node;
import dev.tagyard.engine.internal.support.async.BatchedCalls;
import dev.tagyard.engine.internal.support.async.Failures;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.async.SharedCalls;
import dev.tagyard.engine.internal.support.memory.MemoryBudget;
import dev.tagyard.engine.internal.support.memory.Reservation;
import dev.tagyard.engine.internal.write.Command;
import dev.tagyard.engine.internal.write.Writer;
import dev.tagyard.port.Head;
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
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Makes every read reflect the clock, with no background task needed. */
public final class SettledReads {
  /** How long a question about a whole tenant waits for a backlog of starts and ends. */
  private static final Duration PATIENCE = Duration.ofSeconds(1);

  private static final Duration RETRY = Duration.ofMillis(100);

  private static final int POOLED_ENTITIES = 100;

  private final Node node;
  private final Catalogs catalogs;
  private final Writer writer;
  private final DueTransitions settling;
  private final ClockCorrection correction;
  private final SharedCalls<TenantId, Head> heads;
  private final BatchedCalls<TenantId, EntityRef, Map<EntityRef, EntitySummary>> singles;

  public SettledReads(
      Node node,
      Catalogs catalogs,
      Writer writer,
      DueTransitions settling,
      ClockCorrection correction) {
    this.node = node;
    this.catalogs = catalogs;
    this.writer = writer;
    this.settling = settling;
    this.correction = correction;
    this.heads = new SharedCalls<>(node.repository()::head);
    this.singles = new BatchedCalls<>(POOLED_ENTITIES, this::pooledSummaries);
  }

  /** The tenant with what is due settled, unless that takes over a second. */
  public CompletableFuture<Snapshot> snapshot(TenantId tenant) {
    return head(tenant)
        .thenCompose(
            first -> {
              Instant now = node.clock().now(first);
              return (isDue(first, now) ? catchUp(tenant, now) : completedFuture(first))
                  .thenCompose(
                      head ->
                          catalogs
                              .at(tenant, head)
                              .thenApply(
                                  catalog ->
                                      new Snapshot(
                                          tenant,
                                          head,
                                          isDue(head, now)
                                              ? requireNonNull(head.dueAt()).minusMillis(1)
                                              : null,
                                          catalog)));
            });
  }

  /**
   * Works off what is due, ahead of a change of settings: starts and ends that have passed are to
   * meet the rules and the policy of their time. Of a backlog, it does about a second's worth.
   */
  public CompletableFuture<Void> settle(TenantId tenant) {
    return head(tenant)
        .thenCompose(
            head ->
                isDue(head, node.clock().now(head))
                    ? workOff(tenant, node.clock().now(head))
                    : completedFuture(null));
  }

  /** The tenant's tags and settings, which time does not change. */
  public CompletableFuture<Catalog> catalog(TenantId tenant) {
    return head(tenant).thenCompose(head -> catalogs.at(tenant, head));
  }

  /** These entities, in order. Only they are settled, so they never trail. */
  public CompletableFuture<List<Entity>> entities(TenantId tenant, List<EntityRef> refs) {
    return node.memory()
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

  /** Concurrent reads of single entities share a call, which costs a store far less than many. */
  private CompletableFuture<Collection<EntitySummary>> summaries(
      TenantId tenant, List<EntityRef> refs, Reservation memory) {
    if (refs.size() != 1) {
      return node.bulk().entities(tenant).all(Set.copyOf(refs), memory).thenApply(Map::values);
    }
    EntityRef ref = refs.get(0);
    return singles.get(tenant, ref).thenApply(pool -> Stream.ofNullable(pool.get(ref)).toList());
  }

  private CompletableFuture<Map<EntityRef, EntitySummary>> pooledSummaries(
      TenantId tenant, Set<EntityRef> refs) {
    return node.memory()
        .open(tenant, MemoryBudget.Use.REQUESTS)
        .during(memory -> node.bulk().entities(tenant).all(refs, memory));
  }

  private CompletableFuture<Map<EntityRef, Entity>> views(
      TenantId tenant, Head head, Collection<EntitySummary> summaries, Reservation memory) {
    Instant now = node.clock().now(head);
    List<Command<Entity>> overdue = new ArrayList<>();
    Set<TagRef> tags = new HashSet<>();
    for (EntitySummary summary : summaries) {
      tags.addAll(summary.tallies().keySet());
      if (head.phase() == Head.Phase.OPEN && Times.reached(summary.dueAt(), now)) {
        overdue.add(
            Command.on(
                summary.entity(), List.of(), 0, batch -> batch.draft().view(summary.entity())));
      }
    }
    return catalogs
        .at(tenant, head)
        .thenCompose(catalog -> catalog.tagsInChunks(node.bulk()).all(tags, memory))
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
            node.clock().sampled(),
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
    return workOff(tenant, now)
        .completeOnTimeout(null, PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
        .thenComposeAsync(unused -> head(tenant), node.workers());
  }

  private CompletableFuture<Void> workOff(TenantId tenant, Instant now) {
    var waited = node.scheduler().startStopwatch();
    return Futures.until(
        () ->
            settling
                .advance(tenant)
                .thenApply(next -> !Times.reached(next.orElse(null), now))
                .exceptionallyCompose(this::pauseIfTransient)
                .thenApply(settled -> settled || waited.passed(PATIENCE)));
  }

  /** A full queue or a full disk stops commits. Reads go on, and say that they trail. */
  private CompletableFuture<Boolean> pauseIfTransient(Throwable failure) {
    return Failures.translate(failure) instanceof Refusal refusal && refusal.code().isTransient()
        ? node.scheduler().delay(RETRY).thenApply(unused -> false)
        : failedFuture(failure);
  }

  private static boolean isDue(Head head, Instant now) {
    return head.phase() == Head.Phase.OPEN && Times.reached(head.dueAt(), now);
  }
}
