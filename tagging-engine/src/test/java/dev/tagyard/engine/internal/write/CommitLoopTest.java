package dev.tagyard.engine.internal.write;

import static dev.tagyard.engine.internal.write.FakeCommitStore.ACME;
import static dev.tagyard.engine.internal.write.FakeCommitStore.FIRST;
import static dev.tagyard.engine.internal.write.FakeCommitStore.commitOn;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.engine.internal.support.BackgroundTask;
import dev.tagyard.engine.internal.support.async.Failures;
import dev.tagyard.engine.internal.support.async.ManualScheduler;
import dev.tagyard.port.Commit;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Head;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** The commit loop, with its claim and its sender, on a fake store and a manual scheduler. */
class CommitLoopTest {

  private final ManualScheduler scheduler = new ManualScheduler();
  private final FakeCommitStore store = new FakeCommitStore();
  private final CommitListeners listeners = new CommitListeners(commit -> completedFuture(null));
  private final List<String> decidedOn = new ArrayList<>();
  private int released;
  private boolean changesNothing;

  @Test
  void writesTheHintAndThenTheCommit() {
    assertThat(versionOf(run())).isEqualTo("ours-1");
    assertThat(store.calls).containsExactly("markDue", "commit");
    assertThat(listeners.commits()).isEqualTo(1);
    assertThat(released).isEqualTo(1);
  }

  @Test
  void afterAConflictClaimsTheHeadAndDecidesAgain() {
    store.otherNodeCommits();

    assertThat(versionOf(run())).isEqualTo("ours-2");
    assertThat(decidedOn).containsExactly("first", "other-1");
    assertThat(store.calls).containsExactly("markDue", "commit", "swapClaim", "markDue", "commit");
    assertThat(listeners.conflicts()).isEqualTo(1);
    assertThat(released).isEqualTo(2);
  }

  @Test
  void waitsForAnotherNodesClaimAndTakesItOverAfterTwoSeconds() {
    store.head = FIRST.withClaim("theirs");

    CompletableFuture<CommitLoop.Result> result = run();
    scheduler.advance(Duration.ofMillis(1_999));
    assertThat(result).isNotDone();
    assertThat(decidedOn).hasSize(1);

    scheduler.advance(Duration.ofMillis(200));
    assertThat(versionOf(result)).isEqualTo("ours-2");
  }

  @Test
  void givesUpWhenOtherNodesHoldTheClaimForThirtySeconds() {
    store.head = FIRST.withClaim("theirs");

    CompletableFuture<CommitLoop.Result> result = run();
    for (int second = 0; second <= 30; second++) {
      assertThat(result).isNotDone();
      store.head = FIRST.withClaim("theirs-" + second);
      scheduler.advance(Duration.ofMillis(999));
    }

    assertThat(refusalOf(result)).isEqualTo(Code.OVERLOADED);
    assertThat(store.log).isEmpty();
  }

  @Test
  void aNoOpOnAStaleHeadIsDecidedAgainAndLeavesNoClaim() {
    changesNothing = true;
    store.otherNodeCommits();

    assertThat(versionOf(run())).isEqualTo("other-1");
    assertThat(decidedOn).containsExactly("first", "other-1");
    assertThat(store.calls).doesNotContain("commit");
    assertThat(store.head.claim()).isNull();
  }

  @Test
  void aCommitWhoseAnswerWasLostIsFoundInTheLogAndNotDecidedAgain() {
    store.answersToLose = 1;

    CompletableFuture<CommitLoop.Result> result = run();
    store.otherNodeCommits();
    scheduler.advance(Duration.ofSeconds(1));

    assertThat(versionOf(result)).isEqualTo("ours-1");
    assertThat(store.log).extracting(Envelope::id).containsExactly("ours-1", "other-2");
  }

  @Test
  void aLostCommitThatAnotherOvertookIsDecidedAgain() {
    store.commitsToLose = 1;

    CompletableFuture<CommitLoop.Result> result = run();
    store.otherNodeCommits();
    scheduler.advance(Duration.ofSeconds(1));

    assertThat(versionOf(result)).isEqualTo("ours-2");
    assertThat(store.log).extracting(Envelope::id).containsExactly("other-1", "ours-2");
  }

  @Test
  void aCommitThatMayStillArriveIsReportedAsUnknownAndNotDecidedAgain() {
    store.commitsToLose = Integer.MAX_VALUE;

    CompletableFuture<CommitLoop.Result> result = run();
    scheduler.advance(Duration.ofSeconds(1));

    assertThat(refusalOf(result)).isEqualTo(Code.OUTCOME_UNKNOWN);
    assertThat(store.calls).filteredOn("commit"::equals).hasSize(5);
    assertThat(decidedOn).hasSize(1);
    assertThat(released).isEqualTo(1);
  }

  private CompletableFuture<CommitLoop.Result> run() {
    var claim = new Claim(store, scheduler, ACME, "ours");
    return new CommitLoop(store, scheduler, listeners, claim, this::prepare, sent -> {}).run(FIRST);
  }

  private CompletableFuture<PreparedBatch> prepare(Head base) {
    decidedOn.add(base.version());
    Commit commit = changesNothing ? null : commitOn(base, "ours-" + decidedOn.size());
    return completedFuture(
        new PreparedBatch(
            base, commit, Map.of(BackgroundTask.JOBS, Instant.EPOCH), List.of(), () -> released++));
  }

  private static String versionOf(CompletableFuture<CommitLoop.Result> result) {
    assertThat(result).isCompleted();
    return result.join().head().version();
  }

  private static Code refusalOf(CompletableFuture<?> result) {
    assertThat(result).isCompletedExceptionally();
    return result.handle((value, failure) -> ((Refusal) Failures.translate(failure)).code()).join();
  }
}
