package dev.tagyard.engine.internal.write;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.support.Ids;
import dev.tagyard.engine.internal.support.async.Failures;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.async.Scheduler;
import dev.tagyard.port.Head;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Commits each tenant's queued commands in order, a batch at a time. While one batch's commit is in
 * flight, the next batch is loaded and decided on top of it. That batch is sent only after the
 * first has been committed, and is otherwise discarded with its replies.
 */
final class Pipeline {
  private static final int REMEMBERED_HEADS = 20_000;

  private final CommitStore store;
  private final Function<BatchPlanner.Request, CompletableFuture<PreparedBatch>> planner;
  private final CommandQueues queues;
  private final CommitListeners listeners;
  private final Ids ids;
  private final Scheduler scheduler;
  private final Executor workers;
  private final int commitBudget;
  private final Cache<TenantId, LastBatch> lastBatches =
      Caffeine.newBuilder().maximumSize(REMEMBERED_HEADS).executor(Runnable::run).build();

  /**
   * What this node remembers of its last batch for a tenant.
   *
   * @param uncontended whether no other node had committed since the batch before. If so, the next
   *     batch reuses the head without reading it; a wrong guess only costs a conflict.
   * @param window how many commands to take next
   */
  private record LastBatch(Head head, boolean uncontended, int window) {}

  /** Commands that were decided while the commit before them was in flight. */
  private record Ahead(List<PendingCommand<?>> commands, PreparedBatch batch) {}

  Pipeline(
      CommitStore store,
      Function<BatchPlanner.Request, CompletableFuture<PreparedBatch>> planner,
      CommandQueues queues,
      CommitListeners listeners,
      Ids ids,
      Scheduler scheduler,
      Executor workers,
      int commitBudget) {
    this.store = store;
    this.planner = planner;
    this.queues = queues;
    this.listeners = listeners;
    this.ids = ids;
    this.scheduler = scheduler;
    this.workers = workers;
    this.commitBudget = commitBudget;
  }

  /** Works off a tenant's new queue until it is empty. */
  void start(TenantId tenant) {
    workers.execute(() -> new Batch(tenant).run(Optional.empty()));
  }

  /** One batch, from the front of its tenant's queue to its replies. */
  private final class Batch {
    private final TenantId tenant;
    private final @Nullable LastBatch last;
    private List<PendingCommand<?>> commands = List.of();
    private CompletableFuture<Optional<Ahead>> next = completedFuture(Optional.empty());

    Batch(TenantId tenant) {
      this.tenant = tenant;
      this.last = lastBatches.getIfPresent(tenant);
    }

    void run(Optional<Ahead> ahead) {
      Futures.started(() -> ahead.map(this::send).orElseGet(this::decideAndSend))
          .whenCompleteAsync(
              (result, failure) -> {
                if (failure == null) {
                  succeed(result);
                } else {
                  fail(Failures.translate(failure));
                }
              },
              workers);
    }

    private CompletableFuture<CommitLoop.Result> send(Ahead ahead) {
      commands = ahead.commands();
      return commitLoop().run(ahead.batch());
    }

    private CompletableFuture<CommitLoop.Result> decideAndSend() {
      return (last != null && last.uncontended()
              ? completedFuture(last.head())
              : store.head(tenant))
          .thenCompose(head -> commitLoop().run(head));
    }

    private CommitLoop commitLoop() {
      return new CommitLoop(
          store,
          scheduler,
          listeners,
          new Claim(store, scheduler, tenant, ids.next()),
          this::prepareOn,
          this::prepareNext);
    }

    /** Takes commands anew for each attempt, so those that came during a wait share its commit. */
    private CompletableFuture<PreparedBatch> prepareOn(Head base) {
      commands = queues.peek(tenant, commitBudget, window());
      return planner.apply(new BatchPlanner.Request(tenant, base, commands, commitBudget, null));
    }

    /** Work on top of a commit is wasted if another node is taking turns with this one. */
    private void prepareNext(InFlight sent) {
      if (!follows(sent.commit().base().version()) || !sent.keepsCatalog()) {
        return;
      }
      CompletableFuture<List<PendingCommand<?>>> waiting =
          queues.whenNextBatchWaits(
              tenant, sent.commands(), commitBudget, nextWindow(sent.commands()));
      CompletableFuture<Optional<Ahead>> ahead = waiting.thenCompose(later -> prepare(later, sent));
      next =
          sent.landed()
              .handle((landed, failure) -> failure == null)
              .thenCompose(
                  committed -> {
                    waiting.complete(List.of());
                    return committed ? ahead : discard(ahead);
                  });
    }

    /** A failure is dropped, since the commands are then prepared again in their own turn. */
    private CompletableFuture<Optional<Ahead>> prepare(
        List<PendingCommand<?>> later, InFlight sent) {
      if (later.isEmpty()) {
        return completedFuture(Optional.empty());
      }
      return completedFuture(
              new BatchPlanner.Request(tenant, sent.commit().next(), later, commitBudget, sent))
          .thenComposeAsync(planner, workers)
          .thenApply(batch -> Optional.of(new Ahead(later, batch)))
          .exceptionally(failure -> Optional.empty());
    }

    private void succeed(CommitLoop.Result result) {
      int fitted = result.replies().size();
      lastBatches.put(
          tenant, new LastBatch(result.head(), follows(result.baseVersion()), nextWindow(fitted)));
      queues.remove(tenant, fitted);
      // Before the replies, so that a caller's slow callback does not delay the tenant.
      if (!queues.removeIfEmpty(tenant)) {
        next.thenAcceptAsync(ahead -> new Batch(tenant).run(ahead), workers);
      }
      result.replies().forEach(Runnable::run);
    }

    /** Fails the rest of the queue too, since each batch would wait out the same time-out. */
    private void fail(Throwable failure) {
      lastBatches.invalidate(tenant);
      List<PendingCommand<?>> tried = queues.remove(tenant, commands.size());
      List<PendingCommand<?>> behind = queues.remove(tenant, Integer.MAX_VALUE);
      if (!queues.removeIfEmpty(tenant)) {
        start(tenant);
      }
      Throwable unsent =
          failure instanceof Refusal refusal && refusal.code() == Code.OUTCOME_UNKNOWN
              ? Failures.unavailable("the store stopped answering")
              : failure;
      tried.forEach(pending -> pending.fail(failure));
      behind.forEach(pending -> pending.fail(unsent));
    }

    /** Whether no other node is known to have committed between the last batch and this base. */
    private boolean follows(String baseVersion) {
      return last == null || last.head().version().equals(baseVersion);
    }

    private int window() {
      return last == null ? Integer.MAX_VALUE : last.window();
    }

    /**
     * Twice as many as fitted, if some did not, so that a long queue of large commands is not
     * loaded again for every commit.
     */
    private int nextWindow(int fitted) {
      long doubled = 2L * Math.max(1, fitted < commands.size() ? fitted : window());
      return (int) Math.min(doubled, Integer.MAX_VALUE);
    }
  }

  private static CompletableFuture<Optional<Ahead>> discard(
      CompletableFuture<Optional<Ahead>> ahead) {
    ahead.thenAccept(
        prepared -> prepared.ifPresent(unsent -> unsent.batch().releaseMemory().run()));
    return completedFuture(Optional.empty());
  }
}
