package dev.tagyard.engine.internal.write;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.catalog.Catalogs;
import dev.tagyard.engine.internal.support.Ids;
import dev.tagyard.engine.internal.support.NodeClock;
import dev.tagyard.engine.internal.support.async.Failures;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.async.Scheduler;
import dev.tagyard.port.Head;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Commits each tenant's queued commands in order, one batch at a time. Tenants do not wait for each
 * other.
 */
public final class Writer {
  private static final int REMEMBERED_HEADS = 20_000;

  private final CommitStore store;
  private final BatchPlanner planner;
  private final NodeClock clock;
  private final Ids ids;
  private final Scheduler scheduler;
  private final Executor workers;
  private final int commitBudget;
  private final CommandQueues queues = new CommandQueues();
  private final CommitListeners listeners;
  private final Cache<TenantId, LastBatch> lastBatches =
      Caffeine.newBuilder().maximumSize(REMEMBERED_HEADS).executor(Runnable::run).build();

  /**
   * What this node remembers of its last batch for a tenant.
   *
   * @param uncontended whether no other node had committed since the batch before. If so, the next
   *     batch reuses the head without reading it; a wrong guess only costs a conflict.
   * @param window how many commands to take next: twice as many as fitted, if some did not, so that
   *     a long queue of large commands is not loaded again for every commit
   */
  private record LastBatch(Head head, boolean uncontended, int window) {
    static LastBatch after(@Nullable LastBatch last, int taken, CommitLoop.Result result) {
      int fitted = result.replies().size();
      long window = 2L * Math.max(1, fitted < taken ? fitted : windowOf(last));
      return new LastBatch(
          result.head(),
          last == null || last.head().version().equals(result.baseVersion()),
          (int) Math.min(window, Integer.MAX_VALUE));
    }

    static int windowOf(@Nullable LastBatch last) {
      return last == null ? Integer.MAX_VALUE : last.window();
    }
  }

  public Writer(
      CommitStore store,
      BatchPlanner planner,
      Catalogs catalogs,
      NodeClock clock,
      Ids ids,
      Scheduler scheduler,
      Executor workers,
      int commitBudget) {
    this.store = store;
    this.planner = planner;
    this.listeners = new CommitListeners(catalogs::advance);
    this.clock = clock;
    this.ids = ids;
    this.scheduler = scheduler;
    this.workers = workers;
    this.commitBudget = commitBudget;
  }

  public CommitListeners listeners() {
    return listeners;
  }

  /** How many records and events a commit should hold. */
  public int commitBudget() {
    return commitBudget;
  }

  /** Roughly how many records and events the waiting commands will make. */
  public long backlog() {
    return queues.weight();
  }

  public <R> CompletableFuture<R> submit(TenantId tenant, Command<R> command) {
    return Futures.started(() -> submitAll(tenant, List.of(command)).get(0));
  }

  /** Queues all of the commands, which then succeed or fail one by one, or throws a refusal. */
  public <R> List<CompletableFuture<R>> submitAll(TenantId tenant, List<Command<R>> commands) {
    List<PendingCommand<R>> pending = pending(commands);
    if (!pending.isEmpty() && queues.add(tenant, pending)) {
      workers.execute(() -> commitNextBatch(tenant));
    }
    return results(pending);
  }

  /** Decides the commands, as many in one batch as memory allows, and commits nothing. */
  public <R> List<CompletableFuture<R>> dryRunAll(TenantId tenant, List<Command<R>> commands) {
    List<PendingCommand<R>> pending = pending(commands);
    store
        .head(tenant)
        .thenCompose(
            head -> Futures.iterate(pending, List::isEmpty, rest -> dryRun(tenant, head, rest)))
        .whenComplete(
            (done, failure) -> {
              if (failure != null) {
                pending.forEach(each -> each.fail(failure));
              }
            });
    return results(pending);
  }

  /** Refuses new commands, and completes when those that wait have been dealt with. */
  public CompletableFuture<Void> drain() {
    return queues.close();
  }

  /** Returns the commands that are left. */
  private <R> CompletableFuture<List<PendingCommand<R>>> dryRun(
      TenantId tenant, Head head, List<PendingCommand<R>> commands) {
    return planner
        .dryRun(new BatchPlanner.Request(tenant, head, commands, Integer.MAX_VALUE))
        .thenApply(
            replies -> {
              replies.forEach(Runnable::run);
              if (replies.isEmpty()) {
                commands.get(0).fail(BatchDecider.tooManyTransitions(commands.get(0).command()));
              }
              return commands.subList(Math.max(1, replies.size()), commands.size());
            });
  }

  private void commitNextBatch(TenantId tenant) {
    LastBatch last = lastBatches.getIfPresent(tenant);
    List<PendingCommand<?>> taken = new ArrayList<>();
    Futures.started(clock::requireInStep)
        .thenCompose(
            unused ->
                last != null && last.uncontended()
                    ? completedFuture(last.head())
                    : store.head(tenant))
        .thenCompose(
            head -> {
              taken.addAll(queues.peek(tenant, commitBudget, LastBatch.windowOf(last)));
              return commitLoop(tenant, taken).run(head);
            })
        .whenCompleteAsync(
            (result, failure) -> {
              if (failure == null) {
                lastBatches.put(tenant, LastBatch.after(last, taken.size(), result));
                queues.remove(tenant, result.replies().size());
                scheduleNext(tenant);
                result.replies().forEach(Runnable::run);
              } else {
                failQueued(tenant, taken.size(), Failures.translate(failure));
              }
            },
            workers);
  }

  private CommitLoop commitLoop(TenantId tenant, List<PendingCommand<?>> commands) {
    return new CommitLoop(
        store,
        scheduler,
        listeners,
        new Claim(store, scheduler, tenant, ids.next()),
        base ->
            planner.prepare(
                new BatchPlanner.Request(tenant, base, commands, commitBudget),
                listeners::beforeCommit));
  }

  /** Called before the replies, so that a caller's slow callback does not delay the tenant. */
  private void scheduleNext(TenantId tenant) {
    if (!queues.removeIfEmpty(tenant)) {
      workers.execute(() -> commitNextBatch(tenant));
    }
  }

  /** Fails the rest of the queue too, since each batch would wait out the same time-out. */
  private void failQueued(TenantId tenant, int taken, Throwable failure) {
    lastBatches.invalidate(tenant);
    List<PendingCommand<?>> tried = queues.remove(tenant, taken);
    List<PendingCommand<?>> behind = queues.remove(tenant, Integer.MAX_VALUE);
    scheduleNext(tenant);
    Throwable unsent =
        failure instanceof Refusal refusal && refusal.code() == Code.OUTCOME_UNKNOWN
            ? Failures.unavailable("the store stopped answering")
            : failure;
    tried.forEach(pending -> pending.fail(failure));
    behind.forEach(pending -> pending.fail(unsent));
  }

  private <R> List<PendingCommand<R>> pending(List<Command<R>> commands) {
    Instant now = clock.now();
    return commands.stream()
        .map(command -> new PendingCommand<>(command, new CompletableFuture<>(), now))
        .toList();
  }

  private static <R> List<CompletableFuture<R>> results(List<PendingCommand<R>> pending) {
    return pending.stream().map(PendingCommand::result).toList();
  }
}
