package dev.tagyard.engine.internal.feed.delivery;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.tagyard.engine.event.Checkpoint;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.async.Scheduler;
import dev.tagyard.engine.internal.support.async.Stopwatch;
import dev.tagyard.engine.internal.support.log.LogReader;
import dev.tagyard.engine.internal.support.memory.Footprint;
import dev.tagyard.engine.internal.support.memory.MemoryBudget;
import dev.tagyard.engine.webhook.WebhookSender;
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
 * Delivers one route's events, in rounds. A round reads the webhook and its progress, takes the
 * lease, sends for about a second, and saves how far it got. If the node dies, another node repeats
 * that round.
 */
final class DeliveryWorker {
  private static final System.Logger LOG = System.getLogger(DeliveryWorker.class.getName());
  private static final Duration ROUND = Duration.ofSeconds(1);
  private static final int EVENTS_PER_ROUND = 100;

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

  /** How many of a round's events have been delivered, and why the next was not. */
  private record Sent(int count, @Nullable Receipt failure) {
    Sent after(Optional<Receipt> receipt) {
      return receipt.orElse(null) instanceof Receipt.Delivered
          ? new Sent(count + 1, null)
          : new Sent(count, receipt.orElse(null));
    }
  }

  private final DeliveryState store;
  private final WebhookSender sender;
  private final MemoryBudget budget;
  private final InstantSource clock;
  private final Scheduler scheduler;
  private final Executor workers;
  private final DeliveryRoute route;
  private volatile @Nullable CompletableFuture<Optional<Receipt>> attempt;
  private volatile boolean cancelled;

  DeliveryWorker(
      DeliveryState store,
      WebhookSender sender,
      MemoryBudget budget,
      InstantSource clock,
      Scheduler scheduler,
      Executor workers,
      DeliveryRoute route) {
    this.store = store;
    this.sender = sender;
    this.budget = budget;
    this.clock = clock;
    this.scheduler = scheduler;
    this.workers = workers;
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
    CompletableFuture<Optional<Receipt>> underWay = attempt;
    if (underWay != null) {
      underWay.complete(Optional.empty());
    }
  }

  private CompletableFuture<Next> round(RouteState state) {
    if (state.webhook().isPaused()) {
      // Saved now, the position is still known after the events that follow it are trimmed.
      return state.recorded()
          ? completedFuture(Next.STOP)
          : store.save(state, state.progress()).thenApply(unused -> Next.STOP);
    }
    Instant now = clock.instant();
    long waiting = state.head() - state.position();
    if (waiting == 0
        || state.isWebhookStale()
        || state.progress().readyAt(state.webhook(), now).isAfter(now)) {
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
    return store
        .nextEvents(state, (int) Math.min(EVENTS_PER_ROUND, waiting))
        .thenComposeAsync(block -> deliverWithinBudget(state, block), workers)
        .exceptionallyCompose(
            failure -> LogReader.isExpiry(failure) ? handleGap(state) : failedFuture(failure));
  }

  /**
   * A receiver may be slow, so the block is counted while it is sent, and cut if memory is short.
   */
  private CompletableFuture<Next> deliverWithinBudget(RouteState state, List<FeedEvent> block) {
    return budget
        .open(route.tenant(), MemoryBudget.Use.DELIVERIES)
        .during(
            memory -> {
              if (memory.tryGrow(Footprint.sum(block, LogReader::bytesOf))) {
                return deliver(state, block);
              }
              List<FeedEvent> part = LogReader.smallPartOf(block);
              memory.add(Footprint.sum(part, LogReader::bytesOf));
              return deliver(state, part);
            });
  }

  private CompletableFuture<Next> deliver(RouteState state, List<FeedEvent> block) {
    List<FeedEvent> wanted = block.stream().filter(state.webhook().filter()::passes).toList();
    if (wanted.isEmpty()) {
      return skipTo(state, block.get(block.size() - 1).checkpoint());
    }
    return orStop(
        store.save(state, state.progress().lease(state.webhook(), clock.instant())),
        leased ->
            sendEach(leased.webhook(), wanted)
                .thenCompose(
                    sent -> {
                      int passed =
                          sent.count() == wanted.size()
                              ? block.size()
                              : block.indexOf(wanted.get(sent.count()));
                      return endRound(leased, block.subList(0, passed), sent.failure());
                    }));
  }

  private CompletableFuture<Sent> sendEach(Registration webhook, List<FeedEvent> events) {
    Stopwatch round = scheduler.startStopwatch();
    return Futures.iterate(
        new Sent(0, null),
        sent ->
            sent.failure() != null
                || sent.count() == events.size()
                || cancelled
                || round.passed(ROUND),
        sent -> send(webhook, events.get(sent.count())).thenApply(sent::after));
  }

  /** Empty if the worker was cancelled first. */
  private CompletableFuture<Optional<Receipt>> send(Registration webhook, FeedEvent event) {
    CompletableFuture<Receipt> answer =
        Futures.started(() -> sender.send(webhook.url(), webhook.secret(), event))
            .exceptionally(this::senderFailed);
    CompletableFuture<Optional<Receipt>> receipt =
        scheduler
            .timeout(
                answer,
                WebhookSender.TIMEOUT,
                new Receipt.Failed(webhook.url() + " did not answer in time"))
            .thenApplyAsync(Optional::of, workers);
    attempt = receipt;
    if (cancelled) {
      receipt.complete(Optional.empty());
    }
    return receipt;
  }

  private Receipt senderFailed(Throwable failure) {
    LOG.log(
        System.Logger.Level.ERROR, "webhook " + route.webhook() + " could not be sent", failure);
    return new Receipt.Failed("the event could not be sent; see the server's log");
  }

  /** Moves the position past the events that were delivered or filtered out, and ends the lease. */
  private CompletableFuture<Next> endRound(
      RouteState leased, List<FeedEvent> passed, @Nullable Receipt failure) {
    Instant now = clock.instant();
    DeliveryProgress moved =
        passed.isEmpty()
            ? leased.progress()
            : leased.progress().advance(passed.get(passed.size() - 1).checkpoint());
    if (failure instanceof Receipt.Gone gone) {
      return saveResult(leased, moved.fail(gone.reason(), now))
          .thenCompose(
              unused ->
                  pause(
                      leased,
                      Registration.Reason.GONE,
                      gone.reason() + "; resume it to try again"));
    }
    if (failure instanceof Receipt.Failed failed) {
      return saveResult(leased, moved.fail(failed.reason(), now)).thenApply(unused -> Next.STOP);
    }
    return saveResult(leased, moved.release(now));
  }

  private CompletableFuture<Next> saveResult(RouteState leased, DeliveryProgress next) {
    boolean report =
        route.owner().isSystem()
            && (next.lastError() != null || leased.progress().lastError() != null);
    return orStop(
        store.save(leased, next),
        saved ->
            report
                ? store.reportToSystem(route, next).thenApply(unused -> Next.ANOTHER_ROUND)
                : completedFuture(Next.ANOTHER_ROUND));
  }

  /** The log does not continue from the position. The gap is skipped only after a resume. */
  private CompletableFuture<Next> handleGap(RouteState state) {
    return orStop(
        store.gapAfter(state),
        gap -> {
          if (state.webhook().gapsAcceptedAt() <= state.progress().revision()) {
            return pause(
                state,
                Registration.Reason.BEHIND,
                gap.cause() + "; resume it to go on after " + gap.end());
          }
          warn("goes on, though " + gap.cause());
          return skipTo(state, new Checkpoint(gap.end(), null));
        });
  }

  private CompletableFuture<Next> skipTo(RouteState state, Checkpoint position) {
    return store
        .save(state, DeliveryProgress.at(state.webhook().revision(), position, clock.instant()))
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
    LOG.log(
        System.Logger.Level.WARNING,
        "webhook {0} of tenant {1} {2}",
        route.webhook(),
        route.tenant(),
        what);
  }

  private static <T> CompletableFuture<Next> orStop(
      CompletableFuture<Optional<T>> found, Function<T, CompletableFuture<Next>> then) {
    return found.thenCompose(value -> value.map(then).orElse(completedFuture(Next.STOP)));
  }
}
