package dev.tagyard.dynamodb;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.Words;
import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Makes one attempt at a commit, and reports its outcome as unknown if a reply was lost. */
final class Committer {
  private static final System.Logger LOG = System.getLogger(Committer.class.getName());

  private final Table table;
  private final Heads heads;
  private final Journals journals;
  private final KeyspaceRegistry keyspaces;
  private final Consumer<TenantId> wakeUp;

  Committer(
      Table table,
      Heads heads,
      Journals journals,
      KeyspaceRegistry keyspaces,
      Consumer<TenantId> wakeUp) {
    this.table = table;
    this.heads = heads;
    this.journals = journals;
    this.keyspaces = keyspaces;
    this.wakeUp = wakeUp;
  }

  CompletableFuture<CommitOutcome> commit(Commit commit) {
    return completedFuture(commit)
        .thenCompose(this::send)
        .exceptionally(
            failure ->
                failed(
                    commit,
                    failure,
                    Failures.isInDoubt(failure)
                        ? CommitOutcome.UNKNOWN
                        : CommitOutcome.UNAVAILABLE))
        .thenApply(outcome -> announced(commit, outcome));
  }

  private CompletableFuture<CommitOutcome> send(Commit commit) {
    List<Write> writes = commit.writes();
    CommitPlan plan = CommitPlan.of(CommitActions.of(commit, writes));
    return keyspaces
        .register(writes.stream().map(write -> write.key().keyspace()))
        .thenCompose(
            registered -> plan.steps().isEmpty() ? direct(commit, plan) : journalled(commit, plan));
  }

  private CompletableFuture<CommitOutcome> direct(Commit commit, CommitPlan plan) {
    return table
        .transact(firstTransaction(commit, "", plan))
        .thenApply(moved -> moved ? CommitOutcome.COMMITTED : CommitOutcome.CONFLICT);
  }

  private CompletableFuture<CommitOutcome> journalled(Commit commit, CommitPlan plan) {
    // Each attempt has its own, so a second attempt cannot discard the steps of the first.
    String journal = UUID.randomUUID().toString();
    List<Item> steps = Journals.itemsOf(commit, journal, plan);
    List<Action> first = firstTransaction(commit, journal, plan);
    // A purge deletes the steps, and then an empty base matches again: so check that they exist.
    first.add(Action.check(steps.get(0).key(), Condition.ANY_ITEM));
    return table
        .putAll(steps)
        .thenCompose(stored -> table.transact(first))
        .thenCompose(moved -> moved ? finish(commit, journal, plan) : discard(steps));
  }

  private static List<Action> firstTransaction(Commit commit, String journal, CommitPlan plan) {
    List<Action> actions = new ArrayList<>(plan.first());
    actions.add(HeadItem.replace(commit, journal, plan.steps().size(), plan.first()));
    return actions;
  }

  /** The commit stands by now, but is acknowledged only if every read would see all of it. */
  private CompletableFuture<CommitOutcome> finish(Commit commit, String journal, CommitPlan plan) {
    return journals
        .applyOwn(commit.tenant(), journal, plan)
        .thenApply(applied -> CommitOutcome.COMMITTED)
        .exceptionally(failure -> failed(commit, failure, CommitOutcome.UNKNOWN));
  }

  /** Steps that cannot be deleted now are swept later. */
  private CompletableFuture<CommitOutcome> discard(List<Item> steps) {
    return table.deleteAll(steps).handle((deleted, failure) -> CommitOutcome.CONFLICT);
  }

  private CommitOutcome announced(Commit commit, CommitOutcome outcome) {
    if (outcome == CommitOutcome.COMMITTED) {
      heads.markVisible(commit.tenant(), commit.next());
      if (!commit.events().isEmpty()) {
        wakeUp.accept(commit.tenant());
      }
    }
    return outcome;
  }

  /** An outcome has no room for the cause, so that is logged. */
  private static CommitOutcome failed(Commit commit, Throwable failure, CommitOutcome outcome) {
    LOG.log(
        System.Logger.Level.WARNING,
        "a commit of tenant {0} is {1}: {2}",
        commit.tenant(),
        Words.of(outcome),
        Futures.unwrap(failure).getMessage());
    return outcome;
  }
}
