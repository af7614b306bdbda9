package dev.tagyard.engine.internal.write;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.Code;
import dev.tagyard.engine.internal.support.BackgroundTask;
import dev.tagyard.engine.internal.support.async.Failures;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.async.Scheduler;
import dev.tagyard.engine.internal.support.async.Stopwatch;
import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.Head;
import dev.tagyard.port.LogPage;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/** Sends one commit, and finds out its outcome if the store's answer is lost. */
final class CommitSender {
  private static final int MAX_RESENDS = 4;
  private static final Duration FIRST_BACKOFF = Duration.ofMillis(25);

  /** Each try at a store that does not answer takes its whole time-out, so time is limited too. */
  private static final Duration RESEND_LIMIT = Duration.ofSeconds(5);

  /** The two certain outcomes. Any other fails the call. */
  enum Result {
    COMMITTED,
    /** Another commit came first, so this one can never be applied. */
    CONFLICT
  }

  private final CommitStore store;
  private final Scheduler scheduler;
  private final Commit commit;
  private int resends;

  CommitSender(CommitStore store, Scheduler scheduler, Commit commit) {
    this.store = store;
    this.scheduler = scheduler;
    this.commit = commit;
  }

  /** The hints go first, so that a crash cannot leave committed work without one. */
  CompletableFuture<Result> send(Map<BackgroundTask, Instant> hints) {
    List<CompletableFuture<Void>> marks = new ArrayList<>();
    hints.forEach((task, at) -> marks.add(store.markDue(task, commit.tenant(), at)));
    return Futures.all(marks)
        .thenCompose(unused -> sendUntilKnown())
        .thenApply(CommitSender::requireKnown);
  }

  private CompletableFuture<CommitOutcome> sendUntilKnown() {
    Stopwatch waited = scheduler.startStopwatch();
    Predicate<CommitOutcome> isFinal =
        outcome ->
            outcome != CommitOutcome.UNKNOWN
                || resends == MAX_RESENDS
                || (resends > 0 && waited.passed(RESEND_LIMIT));
    return store
        .commit(commit)
        .thenCompose(first -> Futures.iterate(first, isFinal, unused -> resend()));
  }

  /** A store never applies one commit twice, so sending it again is safe. Deciding again is not. */
  private CompletableFuture<CommitOutcome> resend() {
    return scheduler
        .delay(FIRST_BACKOFF.multipliedBy(1L << resends++))
        .thenCompose(unused -> store.commit(commit))
        .thenCompose(
            outcome ->
                outcome == CommitOutcome.COMMITTED
                    ? completedFuture(outcome)
                    : store.head(commit.tenant()).thenCompose(this::outcomeAt))
        .exceptionally(failure -> CommitOutcome.UNKNOWN);
  }

  private CompletableFuture<CommitOutcome> outcomeAt(Head head) {
    if (head.version().equals(commit.next().version())) {
      return completedFuture(CommitOutcome.COMMITTED);
    }
    boolean mayStillArrive = head.version().equals(commit.base().version());
    boolean logCanTell =
        head.phase() == Head.Phase.OPEN && !head.isEmpty() && !commit.events().isEmpty();
    return mayStillArrive || !logCanTell
        ? completedFuture(CommitOutcome.UNKNOWN)
        : store.peekLog(commit.tenant(), commit.base().sequence()).thenApply(this::outcomeIn);
  }

  private CommitOutcome outcomeIn(LogPage page) {
    if (page.floor() > commit.base().sequence()) {
      return CommitOutcome.UNKNOWN;
    }
    boolean found =
        page.events().stream().anyMatch(event -> event.id().equals(commit.events().get(0).id()));
    return found ? CommitOutcome.COMMITTED : CommitOutcome.CONFLICT;
  }

  private static Result requireKnown(CommitOutcome outcome) {
    return switch (outcome) {
      case COMMITTED -> Result.COMMITTED;
      case CONFLICT -> Result.CONFLICT;
      case UNAVAILABLE -> throw Failures.unavailable("the store did not take the write");
      case UNKNOWN ->
          throw Code.OUTCOME_UNKNOWN.refusal(
              "the store stopped answering, and the write may have been committed; read to find out, or repeat it");
    };
  }
}
