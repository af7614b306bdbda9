package dev.tagyard.engine.internal.write;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.catalog.Catalogs;
import dev.tagyard.engine.internal.support.Node;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.async.Stopwatch;
import dev.tagyard.port.Commit;
import dev.tagyard.port.Head;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Decides a batch of commands and commits it, retrying on a version conflict. */
final class CommitLoop {
  private static final Duration DEADLINE = Duration.ofSeconds(30);

  private final Node node;
  private final Catalogs catalogs;
  private final Batches batches;
  private final CommitListeners observers;
  private final TenantId tenant;
  private final List<Pending<?>> commands;
  private final Claim claim;
  private final Stopwatch age;

  /**
   * How the loop ended.
   *
   * @param replies for the commands that it dealt with, from the first on
   */
  record Result(String baseVersion, Head head, List<Runnable> replies) {}

  CommitLoop(
      Node node,
      Catalogs catalogs,
      CommitListeners observers,
      TenantId tenant,
      List<Pending<?>> commands) {
    this.node = node;
    this.catalogs = catalogs;
    this.batches = new Batches(node, catalogs);
    this.observers = observers;
    this.tenant = tenant;
    this.age = node.scheduler().startStopwatch();
    this.commands = commands;
    this.claim = new Claim(node, tenant);
  }

  /** Starts from a head that may be stale. */
  CompletableFuture<Result> run(Head head) {
    return attempt(head)
        .thenCompose(first -> Futures.iterate(first, Optional::isPresent, unused -> retry()))
        .thenApply(Optional::orElseThrow);
  }

  private CompletableFuture<Optional<Result>> retry() {
    if (age.passed(DEADLINE)) {
      throw Code.OVERLOADED.refusal(
          "other nodes kept tenant '%s' busy for %d seconds; nothing was written, so try again",
          tenant, DEADLINE.toSeconds());
    }
    return claim.attempt().thenCompose(this::attempt);
  }

  /** Empty if another node got in first. */
  private CompletableFuture<Optional<Result>> attempt(Head head) {
    return claim.admits(head)
        ? batches.decide(
            new Batches.Request(tenant, head, commands, node.pace().commitBudget()), this::finish)
        : completedFuture(Optional.empty());
  }

  private CompletableFuture<Optional<Result>> finish(Batches.Decided decided) {
    CommitBuilder batch = decided.batch();
    return batch
        .toCommit()
        .map(
            commit ->
                node.repository()
                    .withCounts(tenant, commit.changes())
                    .thenCompose(
                        changes ->
                            commit(
                                batch,
                                new Commit(
                                    tenant,
                                    commit.base(),
                                    commit.next(),
                                    changes,
                                    commit.events()))))
        .orElseGet(() -> confirm(batch.base()))
        .thenApply(
            next -> next.map(head -> new Result(batch.base().version(), head, decided.replies())));
  }

  /** A refusal or a no-op is a decision too, and stands only if all its reads saw one version. */
  private CompletableFuture<Optional<Head>> confirm(Head base) {
    return claim
        .release(base)
        .thenApply(
            head -> Optional.of(head).filter(current -> current.version().equals(base.version())));
  }

  private CompletableFuture<Optional<Head>> commit(CommitBuilder batch, Commit commit) {
    observers.beforeCommit(batch);
    return Futures.all(
            batch.chores().entrySet().stream()
                .map(chore -> node.hints().mark(chore.getKey(), tenant, chore.getValue()))
                .toList())
        .thenCompose(unused -> new CommitSender(node, commit).send())
        .thenCompose(
            committed -> {
              if (!committed) {
                observers.conflicted();
                return completedFuture(Optional.empty());
              }
              observers.committed(commit);
              return catalogs.advance(commit).thenApply(unused -> Optional.of(commit.next()));
            });
  }
}
