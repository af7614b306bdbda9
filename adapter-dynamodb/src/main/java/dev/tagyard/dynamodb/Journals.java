package dev.tagyard.dynamodb;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Commit;
import dev.tagyard.port.Head;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Stores and applies the steps of commits that are larger than a transaction.
 *
 * <p>A journal counts for nothing until the head names it; from then on the commit stands, and any
 * node may finish it. A step is one transaction that makes its writes, deletes its own item and
 * counts the head down, so it is applied exactly once.
 */
final class Journals {
  private static final String BASE = "base";
  private static final String WRITES = "writes";
  private static final int SWEPT_AT_ONCE = 100;
  private static final long WATCH_MILLIS = 40;

  /** Racing a live writer would only cancel its transactions, so a reader first watches it. */
  private static final int LOOKS_BEFORE_TAKING_OVER = 5;

  private static final int TAKEOVERS_PER_STEP = 4;

  private final Table table;
  private final TransactionWatch transactions;
  private final Map<String, CompletableFuture<Void>> finishing = new ConcurrentHashMap<>();

  Journals(Table table) {
    this.table = table;
    this.transactions = new TransactionWatch(table);
  }

  /** The items that hold a plan's steps. */
  static List<Item> itemsOf(Commit commit, String journal, CommitPlan plan) {
    return IntStream.rangeClosed(1, plan.steps().size())
        .mapToObj(
            left ->
                Item.at(Layout.step(commit.tenant(), journal, left))
                    .with(BASE, commit.base().version())
                    .with(WRITES, ActionCodec.ofActions(plan.step(left))))
        .toList();
  }

  /** Applies the steps of a commit that this node has just made. */
  CompletableFuture<Void> applyOwn(TenantId tenant, String journal, CommitPlan plan) {
    var run = new Run(tenant, journal, left -> completedFuture(Optional.of(plan.step(left))));
    return once(journal, () -> run.apply(plan.steps().size(), 0));
  }

  /** Waits for the journal that a head names, and applies it if nobody else does. */
  CompletableFuture<Void> finish(TenantId tenant, HeadItem seen) {
    String journal = seen.journal();
    var run =
        new Run(
            tenant,
            journal,
            left ->
                table
                    .get(Layout.step(tenant, journal, left))
                    .thenApply(step -> step.map(item -> ActionCodec.actions(item.value(WRITES)))));
    return once(journal, () -> run.watch(seen.stepsLeft(), 1, 0));
  }

  /**
   * Deletes steps that a writer left when it died before moving the head.
   *
   * @param head reads the head, and so finishes the journal that it names
   */
  CompletableFuture<Void> sweep(TenantId tenant, Supplier<CompletableFuture<Head>> head) {
    // The head is read second: a step that was decided on any other version can never be named.
    return table
        .query(ItemRange.of(Layout.journals(tenant), SWEPT_AT_ONCE))
        .thenCompose(
            steps ->
                steps.isEmpty()
                    ? Futures.done()
                    : head.get().thenCompose(now -> table.deleteAll(notOn(now, steps))));
  }

  private static List<Item> notOn(Head head, List<Item> steps) {
    return steps.stream().filter(step -> !step.text(BASE).equals(head.version())).toList();
  }

  /** All of this node's callers share one run of a journal. */
  private CompletableFuture<Void> once(String journal, Supplier<CompletableFuture<Void>> run) {
    var mine = new CompletableFuture<Void>();
    CompletableFuture<Void> running = finishing.putIfAbsent(journal, mine);
    if (running != null) {
      return running.copy();
    }
    Futures.done()
        .thenCompose(start -> run.get())
        .whenComplete(
            (finished, failure) -> {
              finishing.remove(journal);
              if (failure == null) {
                mine.complete(null);
              } else {
                mine.completeExceptionally(failure);
              }
            });
    return mine.copy();
  }

  /** Applies one journal's steps, or waits while another node does. */
  private final class Run {
    private final TenantId tenant;
    private final String journal;
    private final LongFunction<CompletableFuture<Optional<List<Action>>>> steps;

    Run(
        TenantId tenant,
        String journal,
        LongFunction<CompletableFuture<Optional<List<Action>>>> steps) {
      this.tenant = tenant;
      this.journal = journal;
      this.steps = steps;
    }

    CompletableFuture<Void> apply(long left, int takeovers) {
      if (left == 0) {
        return Futures.done();
      }
      return steps
          .apply(left)
          .thenCompose(step -> step.isEmpty() ? completedFuture(false) : send(left, step.get()))
          .thenCompose(applied -> applied ? apply(left - 1, 0) : watch(left, 1, takeovers));
    }

    CompletableFuture<Void> watch(long left, int looks, int takeovers) {
      return Futures.pause(WATCH_MILLIS)
          .thenCompose(paused -> transactions.peek(tenant))
          .thenCompose(
              now -> {
                if (!now.journal().equals(journal)) {
                  return Futures.done(); // A later commit was decided on all of this one.
                }
                if (!now.isUnfinished()) {
                  return transactions.awaitLanded(tenant, now);
                }
                if (now.stepsLeft() != left) {
                  return watch(now.stepsLeft(), 1, 0);
                }
                if (looks < LOOKS_BEFORE_TAKING_OVER) {
                  return watch(left, looks + 1, takeovers);
                }
                if (takeovers == TAKEOVERS_PER_STEP) {
                  throw table.error(
                      "cannot finish the last commit of tenant '%s': step %s is missing or fails"
                          .formatted(tenant, Layout.step(tenant, journal, left).sort()));
                }
                return transactions
                    .awaitLanded(tenant, now)
                    .thenCompose(whole -> apply(left, takeovers + 1));
              });
    }

    /** False unless the step was surely applied by this call; the head will tell. */
    private CompletableFuture<Boolean> send(long left, List<Action> step) {
      List<Action> actions = new ArrayList<>(step);
      actions.add(HeadItem.advance(tenant, journal, left, step));
      actions.add(Action.delete(Item.at(Layout.step(tenant, journal, left))));
      return table.tryTransact(actions);
    }
  }
}
