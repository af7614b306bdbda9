package dev.tagyard.engine.internal.write;

import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.catalog.Catalogs;
import dev.tagyard.engine.internal.support.Ids;
import dev.tagyard.engine.internal.support.NodeClock;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.async.Scheduler;
import dev.tagyard.port.Head;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Queues each tenant's commands for the {@link Pipeline}. Tenants do not wait for each other. */
public final class Writer {

  private final CommitStore store;
  private final BatchPlanner planner;
  private final NodeClock clock;

  private final int commitBudget;
  private final CommandQueues queues = new CommandQueues();
  private final CommitListeners listeners;
  private final Pipeline pipeline;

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
    this.commitBudget = commitBudget;
    this.pipeline =
        new Pipeline(
            store,
            request -> planner.prepare(request, listeners::beforeCommit),
            queues,
            listeners,
            ids,
            scheduler,
            workers,
            commitBudget);
    listeners.onCommit(planner::committed);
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
      pipeline.start(tenant);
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
        .dryRun(new BatchPlanner.Request(tenant, head, commands, Integer.MAX_VALUE, null))
        .thenApply(
            replies -> {
              replies.forEach(Runnable::run);
              if (replies.isEmpty()) {
                commands.get(0).fail(BatchDecider.tooManyTransitions(commands.get(0).command()));
              }
              return commands.subList(Math.max(1, replies.size()), commands.size());
            });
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
