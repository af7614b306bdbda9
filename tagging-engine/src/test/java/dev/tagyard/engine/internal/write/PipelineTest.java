package dev.tagyard.engine.internal.write;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.schedule.Times;
import dev.tagyard.engine.internal.support.Ids;
import dev.tagyard.engine.internal.support.async.Failures;
import dev.tagyard.engine.internal.support.async.ManualScheduler;
import dev.tagyard.port.Commit;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.StoreException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Two batches at once, on a fake store and a manual scheduler. */
class PipelineTest {
  private static final TenantId ACME = FakeCommitStore.ACME;

  private final ManualScheduler scheduler = new ManualScheduler();
  private final FakeCommitStore store = new FakeCommitStore();
  private final CommandQueues queues = new CommandQueues();
  private final Pipeline pipeline =
      new Pipeline(
          store,
          this::prepare,
          queues,
          new CommitListeners(commit -> completedFuture(null)),
          new Ids(Clock.systemUTC()),
          scheduler,
          Runnable::run,
          100);
  private final CompletableFuture<Void> gate = new CompletableFuture<>();
  private final List<String> decidedOn = new ArrayList<>();
  private final Map<PendingCommand<?>, CompletableFuture<Object>> results = new HashMap<>();
  private int batchesInMemory;
  private Supplier<CompletableFuture<Void>> loading = () -> completedFuture(null);
  private boolean changesNothing;

  @BeforeEach
  void holdCommits() {
    store.gate = gate;
  }

  @AfterEach
  void leavesNothingBehind() {
    assertThat(batchesInMemory).isZero();
    assertThat(queues.close()).isCompleted();
  }

  @Test
  void theNextBatchIsDecidedDuringTheCommitAndSentAfterIt() {
    var first = submit();
    var second = submit();
    assertThat(decidedOn).containsExactly("first", "ours-1");
    assertThat(store.calls).containsExactly("commit");
    assertThat(second).isNotDone();

    gate.complete(null);

    assertThat(first).isCompletedWithValue("ours-1");
    assertThat(second).isCompletedWithValue("ours-2");
    assertThat(decidedOn).hasSize(2);
  }

  @Test
  void aConflictDiscardsTheNextBatchAndItsCommandsJoinTheRetry() {
    var first = submit();
    var second = submit();
    store.otherNodeCommits();

    gate.complete(null);

    assertThat(decidedOn).containsExactly("first", "ours-1", "other-1");
    assertThat(first).isCompletedWithValue("ours-3");
    assertThat(second).isCompletedWithValue("ours-3");
    assertThat(store.log).extracting(Envelope::id).containsExactly("other-1", "ours-3");
  }

  @Test
  void commandsThatComeWhileAnotherNodeHoldsTheClaimShareOneCommit() {
    gate.complete(null);
    store.head = store.head.withClaim("other");
    var first = submit();
    var second = submit();
    assertThat(decidedOn).isEmpty();

    store.otherNodeCommits();
    scheduler.advance(Duration.ofSeconds(1));

    assertThat(first).isCompletedWithValue("ours-1");
    assertThat(second).isCompletedWithValue("ours-1");
  }

  @Test
  void aRefusalThatRestsOnALosingCommitIsNeverGiven() {
    submit();
    changesNothing = true;
    var second = submit();
    changesNothing = false;
    store.otherNodeCommits();

    gate.complete(null);

    assertThat(second).isCompletedWithValue("ours-3");
  }

  @Test
  void aBatchThatIsStillLoadingWhenItIsDiscardedDelaysNoRetry() {
    var first = submit();
    var loaded = new CompletableFuture<Void>();
    loading = () -> loaded;
    var second = submit();
    loading = () -> completedFuture(null);
    store.otherNodeCommits();

    gate.complete(null);

    assertThat(first).isCompleted();
    assertThat(second).isCompleted();
    loaded.complete(null);
    assertThat(store.log).extracting(Envelope::id).containsExactly("other-1", "ours-2");
  }

  @Test
  void theNextBatchIsNeverSentWhileTheOutcomeIsUnknown() {
    store.commitsToLose = Integer.MAX_VALUE;
    var first = submit();
    var second = submit();

    gate.complete(null);
    scheduler.advance(Duration.ofSeconds(1));

    assertThat(refusalOf(first)).isEqualTo(Code.OUTCOME_UNKNOWN);
    assertThat(refusalOf(second)).isEqualTo(Code.STORE_UNAVAILABLE);
    assertThat(store.calls).as("the first commit and its resends").hasSize(5);
  }

  @Test
  void theNextBatchStandsIfALostAnswerTurnsOutWell() {
    store.answersToLose = 1;
    submit();
    var second = submit();

    gate.complete(null);
    assertThat(second).isNotDone();
    scheduler.advance(Duration.ofSeconds(1));

    assertThat(second).isCompletedWithValue("ours-2");
  }

  @Test
  void theNextBatchIsDecidedAgainIfAnotherNodeCommitsBetweenTheTwo() {
    submit();
    var loaded = new CompletableFuture<Void>();
    loading = () -> loaded;
    var second = submit();
    gate.complete(null);
    store.otherNodeCommits();

    loaded.complete(null);

    assertThat(second).isCompletedWithValue("ours-3");
    assertThat(store.log).extracting(Envelope::id).containsExactly("ours-1", "other-2", "ours-3");
  }

  @Test
  void aBatchThatCouldNotBePreparedAheadIsPreparedInItsTurn() {
    submit();
    loading = () -> CompletableFuture.failedFuture(new StoreException("a read failed"));
    var second = submit();
    loading = () -> completedFuture(null);

    gate.complete(null);

    assertThat(second).isCompletedWithValue("ours-2");
  }

  @Test
  void nothingIsDecidedAheadAroundACommandThatRunsAlone() {
    submit();
    submit(Command.Mode.ALONE, 1);
    var third = submit();
    assertThat(decidedOn).hasSize(1);

    gate.complete(null);

    assertThat(third).isCompletedWithValue("ours-3");
  }

  @Test
  void theNextBatchWaitsUntilItIsAsLargeAsTheOneInFlight() {
    submit(Command.Mode.SHARED, 2);
    var second = submit();
    assertThat(decidedOn).hasSize(1);
    var third = submit();
    assertThat(decidedOn).hasSize(2);

    gate.complete(null);

    assertThat(List.of(second.join(), third.join())).containsOnly("ours-2");
  }

  private CompletableFuture<Object> submit() {
    return submit(Command.Mode.SHARED, 1);
  }

  /** Answers with the version of the batch that the reply came from. */
  private CompletableFuture<Object> submit(Command.Mode mode, int weight) {
    var command = new Command<Object>(null, Times.MAX, List.of(), weight, mode, builder -> "");
    var pending = new PendingCommand<>(command, new CompletableFuture<>(), Instant.EPOCH);
    results.put(pending, pending.result());
    if (queues.add(ACME, List.of(pending))) {
      pipeline.start(ACME);
    }
    return pending.result();
  }

  private CompletableFuture<PreparedBatch> prepare(BatchPlanner.Request request) {
    return loading.get().thenApply(loaded -> decide(request));
  }

  private PreparedBatch decide(BatchPlanner.Request request) {
    decidedOn.add(request.head().version());
    String version = "ours-" + decidedOn.size();
    List<Runnable> replies = new ArrayList<>();
    request
        .commands()
        .forEach(pending -> replies.add(() -> results.get(pending).complete(version)));
    batchesInMemory++;
    Commit commit = changesNothing ? null : FakeCommitStore.commitOn(request.head(), version);
    return new PreparedBatch(request.head(), commit, Map.of(), replies, () -> batchesInMemory--);
  }

  private static Code refusalOf(CompletableFuture<?> result) {
    assertThat(result).isCompletedExceptionally();
    return result.handle((value, failure) -> ((Refusal) Failures.translate(failure)).code()).join();
  }
}
