package dev.tagyard.engine.internal.query;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.TagJson;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Page;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.catalog.CountedTag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.schedule.Times;
import dev.tagyard.domain.search.HistorySearch;
import dev.tagyard.domain.tagging.Entity;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.internal.support.NodeClock;
import dev.tagyard.engine.internal.support.async.Failures;
import dev.tagyard.engine.internal.support.log.HistoryWalk;
import dev.tagyard.engine.internal.support.log.Retirements;
import dev.tagyard.engine.internal.support.log.Sequences;
import dev.tagyard.engine.internal.support.memory.MemoryBudget;
import dev.tagyard.engine.internal.support.memory.Reservation;
import dev.tagyard.engine.internal.write.settle.SettledReads;
import dev.tagyard.engine.internal.write.settle.Snapshot;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;

/** The entry point for questions about the past of one entity or tag. */
public final class PastQuestions {
  private static final int ATTEMPTS = 10;

  private final HistoryWalk.Sources sources;
  private final SettledReads reads;
  private final MemoryBudget memory;
  private final NodeClock clock;
  private final Executor workers;

  /** An entity's record, and a tenant whose head was read after it. */
  record Start(EntitySummary summary, Snapshot snapshot, long floor) {
    HistoryWalk walk(HistoryWalk.Sources sources, long before) {
      return new HistoryWalk(sources, snapshot.tenant(), summary, snapshot.head(), floor, before);
    }

    /** The sequence after the last event that the record reflects. */
    long end() {
      List<Long> recent = Sequences.decode(summary.recentEvents());
      return 1 + (recent.isEmpty() ? snapshot.head().sequence() : recent.get(recent.size() - 1));
    }
  }

  public PastQuestions(
      HistoryWalk.Sources sources,
      SettledReads reads,
      MemoryBudget memory,
      NodeClock clock,
      Executor workers) {
    this.sources = sources;
    this.reads = reads;
    this.memory = memory;
    this.clock = clock;
    this.workers = workers;
  }

  public CompletableFuture<Page<FeedEvent>> history(TenantId tenant, HistorySearch search) {
    return ask(
        tenant,
        search.entity(),
        (start, held) -> new HistoryList(sources, start, search, held, workers).page());
  }

  public CompletableFuture<Entity> asOf(TenantId tenant, EntityRef entity, Instant time) {
    return ask(
        tenant,
        entity,
        (start, held) -> {
          Instant now = clock.now(start.snapshot().head());
          if (Times.require("asOf", time).isAfter(now)) {
            throw Code.INVALID_REQUEST.refusal(
                "asOf is %s, which is after now, %s; give a past time", time, now);
          }
          return new EntityAsOf(sources, start, time, held, workers).answer();
        });
  }

  /** A tag as it was when it was deleted or merged, while that event is kept. It has no counts. */
  public CompletableFuture<CountedTag> retiredTag(TenantId tenant, TagId tag) {
    return reads
        .unsettled(tenant)
        .thenCompose(snapshot -> Retirements.latest(sources, tenant, snapshot.head(), tag))
        .thenApply(
            found ->
                found.orElseThrow(
                    () -> Code.NOT_FOUND.refusal("tag %s has been deleted or merged", tag)))
        .thenApply(
            event -> TagJson.readCounted(Fields.stored("the event's data", event.data()), null));
  }

  private <T> CompletableFuture<T> ask(
      TenantId tenant,
      EntityRef entity,
      BiFunction<Start, Reservation, CompletableFuture<T>> question) {
    return Failures.guarded(
        () ->
            memory
                .open(tenant, MemoryBudget.Use.REQUESTS)
                .during(
                    held ->
                        start(tenant, entity, held, ATTEMPTS)
                            .thenCompose(start -> question.apply(start, held))));
  }

  /**
   * A record that lists no event does not say which ones it reflects. It reflects all up to the
   * head if it is the same before and after the head is read.
   */
  private CompletableFuture<Start> start(
      TenantId tenant, EntityRef entity, Reservation held, int attempts) {
    if (attempts == 0) {
      throw Code.OVERLOADED.refusal(
          "%s is changing too quickly to read its past; try again", Text.quote(entity.toString()));
    }
    CompletableFuture<Long> floor = sources.log().floor(tenant);
    return summary(tenant, entity, held)
        .thenCompose(
            summary ->
                reads
                    .unsettled(tenant)
                    .thenCombine(floor, (snapshot, at) -> new Start(summary, snapshot, at)))
        .thenCompose(
            start ->
                isUsable(start, held)
                    .thenCompose(
                        usable ->
                            usable
                                ? completedFuture(start)
                                : start(tenant, entity, held, attempts - 1)));
  }

  /** An entity with a start or an end that is due is settled, and then read again. */
  private CompletableFuture<Boolean> isUsable(Start start, Reservation held) {
    EntitySummary summary = start.summary();
    TenantId tenant = start.snapshot().tenant();
    if (Times.reached(summary.dueAt(), clock.now(start.snapshot().head()))) {
      return reads.entities(tenant, List.of(summary.entity())).thenApply(settled -> false);
    }
    return summary.recentEvents().isEmpty()
        ? summary(tenant, summary.entity(), held).thenApply(summary::equals)
        : completedFuture(true);
  }

  private CompletableFuture<EntitySummary> summary(
      TenantId tenant, EntityRef entity, Reservation held) {
    return sources
        .bulk()
        .entities(tenant)
        .all(Set.of(entity), held)
        .thenApply(found -> found.getOrDefault(entity, EntitySummary.unknown(entity)));
  }
}
