package dev.tagyard.engine.internal.write;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.catalog.Catalogs;
import dev.tagyard.engine.internal.support.Node;
import dev.tagyard.engine.internal.support.async.Failures;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.port.Head;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Commits each tenant's waiting commands together, in order, one turn at a time. Tenants do not
 * wait for each other.
 */
public final class Writer {
  private static final int REMEMBERED_HEADS = 20_000;

  private final Node node;
  private final Catalogs catalogs;
  private final Queues queues = new Queues();
  private final CommitListeners observers = new CommitListeners();
  private final Cache<TenantId, LastTurn> lastTurns =
      Caffeine.newBuilder().maximumSize(REMEMBERED_HEADS).executor(Runnable::run).build();

  /**
   * Where this node left a tenant.
   *
   * @param undisturbed whether no other node had written since the turn before. If so, the next
   *     turn takes the head on trust and saves a round trip; a wrong guess is only a conflict.
   * @param window how many commands to load for next: twice as many as fitted, if some did not. So
   *     a long queue of large commands is not loaded again for every commit.
   */
  private record LastTurn(Head head, boolean undisturbed, int window) {
    static LastTurn after(@Nullable LastTurn last, int taken, CommitLoop.Result result) {
      int fitted = result.replies().size();
      long window = 2L * Math.max(1, fitted < taken ? fitted : windowOf(last));
      return new LastTurn(
          result.head(),
          last == null || last.head().version().equals(result.baseVersion()),
          (int) Math.min(window, Integer.MAX_VALUE));
    }

    static int windowOf(@Nullable LastTurn last) {
      return last == null ? Integer.MAX_VALUE : last.window();
    }
  }

  public Writer(Node node, Catalogs catalogs) {
    this.node = node;
    this.catalogs = catalogs;
  }

  public CommitListeners observers() {
    return observers;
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
    List<Pending<R>> pending = pending(commands);
    if (!pending.isEmpty() && queues.add(tenant, pending)) {
      node.workers().execute(() -> takeTurn(tenant));
    }
    return results(pending);
  }

  /** Decides the commands, as many in one batch as memory allows, and commits nothing. */
  public <R> List<CompletableFuture<R>> rehearseAll(TenantId tenant, List<Command<R>> commands) {
    List<Pending<R>> pending = pending(commands);
    node.repository()
        .head(tenant)
        .thenCompose(
            head -> Futures.iterate(pending, List::isEmpty, rest -> rehearse(tenant, head, rest)))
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
  private <R> CompletableFuture<List<Pending<R>>> rehearse(
      TenantId tenant, Head head, List<Pending<R>> commands) {
    return new Batches(node, catalogs)
        .decide(
            new Batches.Request(tenant, head, commands, Integer.MAX_VALUE),
            decided -> completedFuture(decided.replies()))
        .thenApply(
            replies -> {
              replies.forEach(Runnable::run);
              if (replies.isEmpty()) {
                commands.get(0).fail(BatchDecider.stillBehind(commands.get(0).command()));
              }
              return commands.subList(Math.max(1, replies.size()), commands.size());
            });
  }

  private void takeTurn(TenantId tenant) {
    LastTurn last = lastTurns.getIfPresent(tenant);
    var taken = new AtomicInteger();
    Futures.started(node.clock()::requireInStep)
        .thenCompose(
            unused ->
                last != null && last.undisturbed()
                    ? completedFuture(last.head())
                    : node.repository().head(tenant))
        .thenCompose(
            head -> {
              List<Pending<?>> commands =
                  queues.peek(tenant, node.pace().commitBudget(), LastTurn.windowOf(last));
              taken.set(commands.size());
              return new CommitLoop(node, catalogs, observers, tenant, commands).run(head);
            })
        .whenCompleteAsync(
            (result, failure) -> {
              if (failure == null) {
                lastTurns.put(tenant, LastTurn.after(last, taken.get(), result));
                queues.remove(tenant, result.replies().size());
                carryOn(tenant);
                result.replies().forEach(Runnable::run);
              } else {
                abandon(tenant, taken.get(), Failures.translate(failure));
              }
            },
            node.workers());
  }

  /** Comes before the replies, so that a caller's slow callback does not hold up the tenant. */
  private void carryOn(TenantId tenant) {
    if (!queues.retire(tenant)) {
      node.workers().execute(() -> takeTurn(tenant));
    }
  }

  /** Those behind a turn that failed would fail the same way, one time-out after another. */
  private void abandon(TenantId tenant, int taken, Throwable failure) {
    lastTurns.invalidate(tenant);
    List<Pending<?>> tried = queues.remove(tenant, taken);
    List<Pending<?>> behind = queues.remove(tenant, Integer.MAX_VALUE);
    carryOn(tenant);
    Throwable unsent =
        failure instanceof Refusal refusal && refusal.code() == Code.OUTCOME_UNKNOWN
            ? Failures.unavailable("the store stopped answering")
            : failure;
    tried.forEach(pending -> pending.fail(failure));
    behind.forEach(pending -> pending.fail(unsent));
  }

  private <R> List<Pending<R>> pending(List<Command<R>> commands) {
    Instant now = node.clock().now();
    return commands.stream()
        .map(command -> new Pending<>(command, new CompletableFuture<>(), now))
        .toList();
  }

  private static <R> List<CompletableFuture<R>> results(List<Pending<R>> pending) {
    return pending.stream().map(Pending::result).toList();
  }
}
