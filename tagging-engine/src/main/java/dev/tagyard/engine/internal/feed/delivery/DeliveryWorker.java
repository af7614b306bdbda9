package dev.tagyard.engine.internal.feed.delivery;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.tagyard.engine.event.Checkpoint;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.internal.feed.delivery.Transport.Sent;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.async.Scheduler;
import dev.tagyard.engine.internal.support.async.Stopwatch;
import dev.tagyard.engine.internal.support.log.LogReader;
import dev.tagyard.engine.internal.support.memory.MemoryBudget;
import dev.tagyard.engine.webhook.WebhookSender.Receipt;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Delivers one route's events, in rounds. A round reads the destination and its progress, takes the
 * lease, sends for about a second, and saves how far it got. If the node dies, another node repeats
 * that round.
 */
final class DeliveryWorker {
  private static final System.Logger LOG = System.getLogger(DeliveryWorker.class.getName());
  private static final Duration ROUND = Duration.ofSeconds(1);

  /** What follows a round. */
  private enum Next {
    /** The position has moved, so there may be more to send. */
    ANOTHER_ROUND,
    /** Nothing can be done now. A commit or the tenant's hint starts a new worker. */
    STOP;

    static Next after(Optional<RouteState> saved) {
      return saved.isPresent() ? ANOTHER_ROUND : STOP;
    }
  }

  /** What all of a node's workers use. */
  record Parts(
      DeliveryState store,
      Transports transports,
      SinkBacklog backlog,
      MemoryBudget budget,
      InstantSource clock,
      Scheduler scheduler,
      Executor workers) {}

  private final Parts parts;
  private final DeliveryState store;
  private final InstantSource clock;
  private final DeliveryRoute route;
  private volatile @Nullable CompletableFuture<Sent> attempt;
  private volatile boolean cancelled;

  DeliveryWorker(Parts parts, DeliveryRoute route) {
    this.parts = parts;
    this.store = parts.store();
    this.clock = parts.clock();
    this.route = route;
  }

  /** Completes when there is nothing that it can do now. */
  CompletableFuture<?> run() {
    return Futures.iterate(
        Next.ANOTHER_ROUND,
        next -> cancelled || next == Next.STOP,
        unused -> orStop(store.load(route), this::round));
  }

  /** Stops waiting for the receiver and releases the lease, so that another node need not wait. */
  void cancel() {
    cancelled = true;
    CompletableFuture<Sent> underWay = attempt;
    if (underWay != null) {
      underWay.complete(Sent.NOTHING);
    }
  }

  private CompletableFuture<Next> round(RouteState state) {
    parts.backlog().observe(state);
    if (state.destination().isPaused()) {
      // Saved now, the position is still known after the events that follow it are trimmed.
      return state.recorded()
          ? completedFuture(Next.STOP)
          : store.save(state, state.progress()).thenApply(unused -> Next.STOP);
    }
    Instant now = clock.instant();
    long waiting = state.head() - state.position();
    if (waiting == 0
        || state.isDestinationStale()
        || state.progress().readyAt(state.destination(), now).isAfter(now)) {
      return completedFuture(Next.STOP);
    }
    if (waiting < 0) {
      // Another node may have delivered events that were committed after the head was read.
      return store
          .lastSequence(route.tenant())
          .thenCompose(
              last ->
                  last >= state.position()
                      ? completedFuture(Next.ANOTHER_ROUND)
                      : handleGap(state));
    }
    Transport transport = parts.transports().to(state.destination()).orElseThrow();
    int limit = (int) Math.min(transport.eventsPerRound(), waiting);
    return parts
        .budget()
        .open(route.tenant(), MemoryBudget.Use.DELIVERIES)
        .during(
            memory ->
                new RoundReader(store, memory, parts.workers())
                    .read(state, limit)
                    .thenCompose(block -> deliver(state, transport, block)))
        .exceptionallyCompose(
            failure -> LogReader.isExpiry(failure) ? handleGap(state) : failedFuture(failure));
  }

  private CompletableFuture<Next> deliver(
      RouteState state, Transport transport, List<FeedEvent> block) {
    parts.backlog().observe(state, block.get(0));
    List<FeedEvent> wanted = block.stream().filter(state.destination()::wants).toList();
    if (wanted.isEmpty()) {
      return skipTo(state, block.get(block.size() - 1).checkpoint());
    }
    return orStop(
        store.save(state, state.progress().lease(state.destination(), clock.instant())),
        leased ->
            sendAll(transport, wanted)
                .thenCompose(
                    sent -> {
                      int passed =
                          sent.count() == wanted.size()
                              ? block.size()
                              : block.indexOf(wanted.get(sent.count()));
                      return endRound(leased, block.subList(0, passed), sent.failure());
                    }));
  }

  private CompletableFuture<Sent> sendAll(Transport transport, List<FeedEvent> events) {
    Stopwatch round = parts.scheduler().startStopwatch();
    return Futures.iterate(
        Sent.NOTHING,
        sent ->
            sent.failure() != null
                || sent.count() == events.size()
                || cancelled
                || round.passed(ROUND),
        sent -> send(transport, events.subList(sent.count(), events.size())).thenApply(sent::plus));
  }

  /** Counts nothing as sent if the worker is cancelled first. */
  private CompletableFuture<Sent> send(Transport transport, List<FeedEvent> events) {
    CompletableFuture<Sent> answer =
        Futures.started(() -> transport.send(events)).exceptionally(this::transportFailed);
    Sent late = Sent.failed(transport.receiver() + " did not answer in time");
    CompletableFuture<Sent> outcome =
        parts
            .scheduler()
            .timeout(answer, transport.timeout(), late)
            .thenApplyAsync(Function.identity(), parts.workers());
    attempt = outcome;
    if (cancelled) {
      outcome.complete(Sent.NOTHING);
    }
    return outcome;
  }

  private Sent transportFailed(Throwable failure) {
    LOG.log(System.Logger.Level.ERROR, "an event could not be sent to " + route, failure);
    return Sent.failed("the event could not be sent; see the server's log");
  }

  /** Moves the position past the events that were delivered or filtered out, and ends the lease. */
  private CompletableFuture<Next> endRound(
      RouteState leased, List<FeedEvent> passed, @Nullable Receipt failure) {
    Instant now = clock.instant();
    DeliveryProgress moved = leased.progress();
    if (!passed.isEmpty()) {
      FeedEvent last = passed.get(passed.size() - 1);
      moved = moved.advance(last.checkpoint());
      parts.backlog().advance(route, last);
    }
    Duration maxBackoff = leased.destination().maxBackoff();
    if (failure instanceof Receipt.Gone gone) {
      return saveResult(leased, moved.fail(gone.reason(), maxBackoff, now))
          .thenCompose(
              unused ->
                  pause(
                      leased,
                      Registration.Reason.GONE,
                      gone.reason() + "; resume it to try again"));
    }
    if (failure instanceof Receipt.Failed failed) {
      return saveResult(leased, moved.fail(failed.reason(), maxBackoff, now))
          .thenApply(unused -> Next.STOP);
    }
    return saveResult(leased, moved.release(now));
  }

  private CompletableFuture<Next> saveResult(RouteState leased, DeliveryProgress next) {
    boolean report =
        route.owner().isSystem()
            && DeliveryRoute.isWebhook(route.id())
            && (next.lastError() != null || leased.progress().lastError() != null);
    return orStop(
        store.save(leased, next),
        saved ->
            report
                ? store.reportToSystem(route, next).thenApply(unused -> Next.ANOTHER_ROUND)
                : completedFuture(Next.ANOTHER_ROUND));
  }

  /** The log does not continue from the position. */
  private CompletableFuture<Next> handleGap(RouteState state) {
    return orStop(
        store.gapAfter(state),
        gap -> {
          if (!state.destination().skipsGapAfter(state.progress())) {
            return pause(
                state,
                Registration.Reason.BEHIND,
                gap.cause() + "; resume it to go on after " + gap.end());
          }
          parts.backlog().countGap(state);
          warn("goes on, though " + gap.cause());
          return skipTo(state, new Checkpoint(gap.end(), null));
        });
  }

  private CompletableFuture<Next> skipTo(RouteState state, Checkpoint position) {
    return store
        .save(state, DeliveryProgress.at(state.destination().revision(), position, clock.instant()))
        .thenApply(Next::after);
  }

  private CompletableFuture<Next> pause(
      RouteState state, Registration.Reason reason, String error) {
    return store
        .pause(state, new Registration.Pause(reason, route.describe(error)))
        .thenApply(
            paused -> {
              if (paused) {
                warn("has paused: " + error);
              }
              return Next.STOP;
            });
  }

  private void warn(String what) {
    LOG.log(System.Logger.Level.WARNING, "{0} {1}", route, what);
  }

  private static <T> CompletableFuture<Next> orStop(
      CompletableFuture<Optional<T>> found, Function<T, CompletableFuture<Next>> then) {
    return found.thenCompose(value -> value.map(then).orElse(completedFuture(Next.STOP)));
  }
}
