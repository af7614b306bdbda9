package dev.tagyard.engine.internal.feed;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.event.Checkpoint;
import dev.tagyard.engine.event.EventPage;
import dev.tagyard.engine.event.EventQuery;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.event.Follower;
import dev.tagyard.engine.event.Position;
import dev.tagyard.engine.event.Subscription;
import dev.tagyard.engine.internal.support.async.Failures;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.async.Scheduler;
import dev.tagyard.engine.internal.support.log.HistoryReader;
import dev.tagyard.engine.internal.support.log.LogReader;
import dev.tagyard.engine.internal.support.memory.MemoryBudget;
import dev.tagyard.engine.internal.support.memory.Reservation;
import dev.tagyard.engine.internal.write.settle.SettledReads;
import dev.tagyard.port.Head;
import java.time.Instant;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a tenant's events as pages, long polls, followers and subscriptions. */
public final class Feed {

  private final LogReader log;
  private final PageReader.Sources sources;
  private final MemoryBudget budget;
  private final Scheduler scheduler;
  private final Executor workers;

  private final SettledReads reads;

  private final LogWatchers watchers;

  /** Listeners may block, so each gets a thread while it runs. Idle threads end by themselves. */
  private final Executor listeners = Executors.newCachedThreadPool(Feed::listenerThread);

  private volatile boolean closed;

  /** Where a query begins, in a log that ends at {@code head}. */
  private record Start(EventFilter filter, Checkpoint after, Head head, @Nullable Instant asOf) {}

  public Feed(
      LogReader log,
      HistoryReader histories,
      MemoryBudget budget,
      Scheduler scheduler,
      Executor workers,
      SettledReads reads,
      LogWatchers watchers) {
    this.log = log;
    this.sources = new PageReader.Sources(log, histories, workers);
    this.budget = budget;
    this.scheduler = scheduler;
    this.workers = workers;

    this.reads = reads;

    this.watchers = watchers;
  }

  /** Cancelling the result ends its wait. */
  public CompletableFuture<EventPage> page(TenantId tenant, EventQuery query) {
    var waitOver = new CompletableFuture<Boolean>();
    CompletableFuture<EventPage> page =
        Failures.guarded(
            () ->
                pageOrWait(tenant, query, waitOver)
                    .exceptionallyCompose(
                        failure ->
                            lostRaceWithTrim(query, failure)
                                ? pageOrWait(tenant, query, waitOver)
                                : failedFuture(failure)));
    page.whenComplete((answer, failure) -> waitOver.complete(true));
    return page;
  }

  public CompletableFuture<Follower> follow(TenantId tenant, EventQuery query) {
    return start(tenant, query)
        .thenCompose(
            start -> watchers.follow(tenant, start.filter(), start.after(), query.limit()));
  }

  public CompletableFuture<Subscription> subscribe(
      TenantId tenant, EventQuery query, Consumer<FeedEvent> listener) {
    return follow(tenant, query)
        .thenApply(
            follower ->
                new ListenerSubscription(follower, listener, listeners, () -> closed).start());
  }

  /** Ends every subscription, and answers every long poll. */
  public void close() {
    closed = true;
    watchers.close();
  }

  private CompletableFuture<EventPage> pageOrWait(
      TenantId tenant, EventQuery query, CompletableFuture<Boolean> waitOver) {
    return start(tenant, query)
        .thenCompose(
            start ->
                budget
                    .open(tenant, MemoryBudget.Use.REQUESTS)
                    .during(memory -> read(tenant, start, query.limit(), memory))
                    .thenCompose(
                        first ->
                            first.items().isEmpty() && !query.maxWait().isZero()
                                ? await(tenant, start.filter(), query, first, waitOver)
                                : completedFuture(first)));
  }

  /** Whether the oldest or newest position was trimmed or replaced while it was being read. */
  private static boolean lostRaceWithTrim(EventQuery query, Throwable failure) {
    return query.from() instanceof Position.End && LogReader.isExpiry(failure);
  }

  private CompletableFuture<Start> start(TenantId tenant, EventQuery query) {
    Instant since = query.since();
    return reads
        .snapshot(tenant)
        .thenCompose(
            snapshot -> {
              long head = LogReader.endOf(snapshot.head());
              return log.locate(tenant, query.from(), head)
                  .thenCompose(
                      after ->
                          since == null
                              ? completedFuture(after)
                              : log.lastBefore(tenant, since, after.sequence(), head)
                                  .thenCompose(last -> skipTo(tenant, after, last)))
                  .thenCombine(
                      snapshot.catalog().tags(query.tags()),
                      (after, tags) ->
                          new Start(
                              EventFilter.of(query, tags, snapshot.catalog().settings().setbacks()),
                              after,
                              snapshot.head(),
                              snapshot.asOf()));
            });
  }

  private CompletableFuture<Checkpoint> skipTo(TenantId tenant, Checkpoint from, long sequence) {
    return sequence == from.sequence() ? completedFuture(from) : log.checkpointAt(tenant, sequence);
  }

  private CompletableFuture<EventPage> read(
      TenantId tenant, Start start, int limit, Reservation memory) {
    var page = new PageReader(sources, tenant, start.head(), start.filter(), limit, memory);
    return page.readAfter(start.after())
        .thenCompose(
            next ->
                skipTo(tenant, next, LogReader.endOf(start.head()))
                    .thenApply(head -> new EventPage(page.items(), next, head, start.asOf())));
  }

  /** Waits after an empty page until an event matches, the time is up or the engine closes. */
  private CompletableFuture<EventPage> await(
      TenantId tenant,
      EventFilter filter,
      EventQuery query,
      EventPage empty,
      CompletableFuture<Boolean> waitOver) {
    var latest = new AtomicReference<>(empty);
    scheduler.timeout(waitOver, query.maxWait(), true);
    return watchers
        .follow(tenant, filter, empty.next(), query.limit())
        .thenCompose(
            follower -> {
              waitOver.thenRunAsync(follower::close, workers);
              return Futures.until(
                  () ->
                      follower
                          .next()
                          .thenApply(
                              page -> {
                                latest.set(page);
                                return !page.items().isEmpty();
                              }));
            })
        .exceptionallyCompose(
            failure ->
                Failures.translate(failure) instanceof CancellationException
                    ? CompletableFuture.allOf()
                    : failedFuture(failure))
        .thenApply(unused -> requireNonNull(latest.get()));
  }

  private static Thread listenerThread(Runnable work) {
    var thread = new Thread(work, "tagyard-subscriber");
    thread.setDaemon(true);
    return thread;
  }
}
