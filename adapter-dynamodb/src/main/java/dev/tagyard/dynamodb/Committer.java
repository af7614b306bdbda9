package dev.tagyard.dynamodb;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.Words;
import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Makes one attempt at a commit, and says no more of it than is known. */
final class Committer {
  private static final System.Logger LOG = System.getLogger(Committer.class.getName());

  private final Table table;
  private final Heads heads;
  private final Journals journals;
  private final Consumer<TenantId> wakeUp;

  Committer(Table table, Heads heads, Journals journals, Consumer<TenantId> wakeUp) {
    this.table = table;
    this.heads = heads;
    this.journals = journals;
    this.wakeUp = wakeUp;
  }

  CompletableFuture<CommitOutcome> commit(Commit commit) {
    return completedFuture(commit)
        .thenApply(Records::writesOf)
        .thenApply(Plan::of)
        .thenCompose(
            plan -> plan.steps().isEmpty() ? direct(commit, plan) : journalled(commit, plan))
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

  private CompletableFuture<CommitOutcome> direct(Commit commit, Plan plan) {
    return table
        .transact(firstTransaction(commit, "", plan))
        .thenApply(moved -> moved ? CommitOutcome.COMMITTED : CommitOutcome.CONFLICT);
  }

  private CompletableFuture<CommitOutcome> journalled(Commit commit, Plan plan) {
    // Each attempt has its own, so a second attempt cannot discard the steps of the first.
    String journal = UUID.randomUUID().toString();
    List<Item> steps = Journals.itemsOf(commit, journal, plan);
    List<Write> first = firstTransaction(commit, journal, plan);
    // An erasure takes the journal with it, and makes an empty base current again.
    first.add(Write.check(steps.get(0).key(), Condition.ANY_ITEM));
    return table
        .putAll(steps)
        .thenCompose(stored -> table.transact(first))
        .thenCompose(moved -> moved ? finish(commit, journal, plan) : discard(steps));
  }

  private static List<Write> firstTransaction(Commit commit, String journal, Plan plan) {
    List<Write> writes = new ArrayList<>(plan.first());
    writes.add(HeadItem.replace(commit, journal, plan.steps().size(), plan.first()));
    return writes;
  }

  /** The commit stands by now, but is acknowledged only if every read would see all of it. */
  private CompletableFuture<CommitOutcome> finish(Commit commit, String journal, Plan plan) {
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
