package dev.tagyard.engine.internal.write;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.Code;
import dev.tagyard.engine.internal.support.Node;
import dev.tagyard.engine.internal.support.async.Failures;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.async.Stopwatch;
import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.Head;
import dev.tagyard.port.LogPage;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** Sends one commit, and finds out what became of it when the store does not say. */
final class CommitSender {
  private static final int RESENDS = 4;
  private static final Duration FIRST_PAUSE = Duration.ofMillis(25);

  /** A store that is silent takes its whole time-out on each try. */
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private final Node node;
  private final Commit commit;
  private final Stopwatch waited;
  private int resends;

  CommitSender(Node node, Commit commit) {
    this.node = node;
    this.commit = commit;
    this.waited = node.scheduler().startStopwatch();
  }

  /** True if it was committed, and false if it never will be because another got in first. */
  CompletableFuture<Boolean> send() {
    return node.repository()
        .commit(commit)
        .thenCompose(
            first ->
                Futures.iterate(
                    first,
                    outcome ->
                        outcome != CommitOutcome.UNKNOWN
                            || (resends > 0 && waited.passed(PATIENCE))
                            || resends == RESENDS,
                    unused -> resend()))
        .thenApply(
            outcome ->
                switch (outcome) {
                  case COMMITTED -> true;
                  case CONFLICT -> false;
                  case UNAVAILABLE ->
                      throw Failures.unavailable("the store did not take the write");
                  case UNKNOWN ->
                      throw Code.OUTCOME_UNKNOWN.refusal(
                          "the store stopped answering, and the write may have been committed; read to find out, or repeat it");
                });
  }

  /**
   * The same commit cannot be applied twice, so it is safe to send again. It is not decided again.
   */
  private CompletableFuture<CommitOutcome> resend() {
    return node.scheduler()
        .delay(FIRST_PAUSE.multipliedBy(1L << resends++))
        .thenCompose(unused -> node.repository().commit(commit))
        .thenCompose(
            outcome ->
                outcome == CommitOutcome.COMMITTED ? completedFuture(outcome) : investigate())
        .exceptionally(failure -> CommitOutcome.UNKNOWN);
  }

  private CompletableFuture<CommitOutcome> investigate() {
    return node.repository()
        .head(commit.tenant())
        .thenCompose(
            head -> {
              if (head.version().equals(commit.next().version())) {
                return completedFuture(CommitOutcome.COMMITTED);
              }
              // While the base stands, the first try may yet land. After an erasure, the log cannot
              // tell.
              if (head.version().equals(commit.base().version())
                  || head.phase() != Head.Phase.OPEN
                  || head.isEmpty()
                  || commit.events().isEmpty()) {
                return completedFuture(CommitOutcome.UNKNOWN);
              }
              return node.events()
                  .read(commit.tenant(), commit.base().sequence(), 1)
                  .thenApply(this::judge);
            });
  }

  private CommitOutcome judge(LogPage page) {
    if (page.floor() > commit.base().sequence()) {
      return CommitOutcome.UNKNOWN;
    }
    boolean found =
        page.events().stream().anyMatch(event -> event.id().equals(commit.events().get(0).id()));
    return found ? CommitOutcome.COMMITTED : CommitOutcome.CONFLICT;
  }
}
