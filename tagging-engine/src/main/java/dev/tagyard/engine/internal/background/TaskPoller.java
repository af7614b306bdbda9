package dev.tagyard.engine.internal.background;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.schedule.Times;
import dev.tagyard.engine.internal.support.BackgroundTask;
import dev.tagyard.engine.internal.support.Ids;
import dev.tagyard.engine.internal.support.NodeClock;
import dev.tagyard.engine.internal.support.TaskRunner;
import dev.tagyard.engine.internal.support.async.Failures;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.async.Scheduler;
import dev.tagyard.engine.internal.support.async.SharedCalls;
import dev.tagyard.port.DueHint;
import dev.tagyard.port.Head;
import dev.tagyard.port.TagRepository;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;

/** Polls the store for due hints, on every node, and runs each one's task. */
public final class TaskPoller {
  private static final System.Logger LOG = System.getLogger(TaskPoller.class.getName());
  private static final int RUNS_PER_TASK = 32;
  private static final int HINTS_PER_POLL = 256;
  private static final Duration RETRY = Duration.ofSeconds(5);

  /** A hint is written just before its commit. After this long without one, it is deleted. */
  private static final Duration ORPHAN_AGE = Duration.ofMinutes(10);

  private final TagRepository repository;
  private final NodeClock clock;
  private final Scheduler scheduler;
  private final Executor workers;
  private final Duration interval;

  private final Map<String, TaskRunner> runners = new ConcurrentHashMap<>();
  private final List<Runnable> eachPoll = new CopyOnWriteArrayList<>();
  private final Map<String, Set<TenantId>> running = new ConcurrentHashMap<>();
  private final SharedCalls<TaskPoller, Void> polls = new SharedCalls<>(unused -> poll());
  private volatile boolean started;
  private volatile boolean backlogged;
  private volatile Duration lag = Duration.ZERO;

  public TaskPoller(
      TagRepository repository,
      NodeClock clock,
      Scheduler scheduler,
      Executor workers,
      Duration interval) {
    this.repository = repository;
    this.clock = clock;
    this.scheduler = scheduler;
    this.workers = workers;
    this.interval = interval;
  }

  public void register(BackgroundTask task, TaskRunner runner) {
    runners.put(Words.of(task), runner);
    wake();
  }

  /** Adds a task that does not block to every poll. */
  public void onPoll(Runnable task) {
    eachPoll.add(task);
  }

  public void start() {
    started = true;
    Futures.until(
        () ->
            polls
                .get(this)
                .handle((done, failure) -> null)
                .thenCompose(unused -> scheduler.delay(interval))
                .thenApply(unused -> !started));
  }

  /** Polls now, for work that this node has just made. */
  public void wake() {
    if (started) {
      polls.get(this);
    }
  }

  /** Starts no more runs. Any node resumes an interrupted one from its hint. */
  public void stop() {
    started = false;
  }

  /** How overdue the most overdue start or end was, at the last poll. */
  public Duration lag() {
    return lag;
  }

  /** A node whose clock is wrong does no background work, so it ends and trims nothing. */
  private CompletableFuture<Void> poll() {
    eachPoll.forEach(Runnable::run);
    return clock.requireInStep().thenCompose(unused -> startDueRuns());
  }

  private CompletableFuture<Void> startDueRuns() {
    Instant now = clock.now();
    return repository
        .due(now, HINTS_PER_POLL)
        .thenAcceptAsync(
            hints -> {
              lag =
                  hints.stream()
                      .filter(hint -> hint.task().equals(Words.of(BackgroundTask.TRANSITIONS)))
                      .findFirst()
                      .map(hint -> Duration.between(hint.at(), now))
                      .orElse(Duration.ZERO);
              backlogged = hints.size() > RUNS_PER_TASK;
              hints.forEach(this::startRun);
            },
            workers);
  }

  private void startRun(DueHint hint) {
    Set<TenantId> tenants =
        running.computeIfAbsent(hint.task(), unused -> ConcurrentHashMap.newKeySet());
    if (!started || tenants.size() >= RUNS_PER_TASK || !tenants.add(hint.tenant())) {
      return;
    }
    repository
        .head(hint.tenant())
        .thenCompose(head -> run(hint, head))
        .exceptionally(failure -> retryAfter(hint, Failures.translate(failure)))
        .thenCompose(
            next ->
                repository
                    .postponeDue(hint, next.orElse(null))
                    .thenApply(unused -> !Times.reached(next.orElse(null), clock.now())))
        .whenComplete(
            (cleared, failure) -> {
              tenants.remove(hint.tenant());
              if (backlogged && failure == null && cleared && tenants.size() <= RUNS_PER_TASK / 2) {
                wake();
              }
            });
  }

  private CompletableFuture<Optional<Instant>> run(DueHint hint, Head head) {
    TaskRunner runner = runners.get(hint.task());
    Instant now = clock.now();
    if (runner == null) {
      // Another node may run this task. Moving the hint to now keeps it from hiding older ones.
      return completedFuture(Optional.of(now));
    }
    if (!head.isEmpty() && head.phase() == runner.phase()) {
      return runner.run(hint.tenant(), head);
    }
    Instant marked = Ids.timeOf(hint.token());
    return completedFuture(
        Duration.between(marked, now).abs().compareTo(ORPHAN_AGE) > 0
            ? Optional.empty()
            : Optional.of(now.isBefore(marked.plus(RETRY)) ? now : now.plus(RETRY)));
  }

  private Optional<Instant> retryAfter(DueHint hint, Throwable failure) {
    if (failure instanceof Refusal || !started) {
      LOG.log(
          System.Logger.Level.DEBUG,
          "{0} of tenant {1} will be tried again: {2}",
          hint.task(),
          hint.tenant(),
          failure.getMessage());
      return Optional.of(clock.now());
    }
    LOG.log(
        System.Logger.Level.ERROR,
        hint.task() + " of tenant " + hint.tenant() + " failed",
        failure);
    return Optional.of(clock.now().plus(RETRY));
  }
}
