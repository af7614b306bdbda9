package dev.tagyard.engine.internal.write;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.Code;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.async.Scheduler;
import dev.tagyard.engine.internal.support.async.Stopwatch;
import dev.tagyard.port.Commit;
import dev.tagyard.port.Head;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;

/** Decides a batch of commands and commits it, retrying on a version conflict. */
final class CommitLoop {
  private static final Duration DEADLINE = Duration.ofSeconds(30);

  private final CommitStore store;
  private final Scheduler scheduler;
  private final CommitListeners listeners;
  private final Claim claim;
  private final Function<Head, CompletableFuture<PreparedBatch>> prepare;
  private final Consumer<InFlight> onSend;
  private final Stopwatch age;
  private int attempts;

  /**
   * How the loop ended.
   *
   * @param replies one for each command that fitted in the batch, in order
   */
  record Result(String baseVersion, Head head, List<Runnable> replies) {}

  /**
   * Makes a loop for one batch.
   *
   * @param prepare loads, decides and builds the batch on a head, anew for each attempt
   * @param onSend is told of each commit as it is sent
   */
  CommitLoop(
      CommitStore store,
      Scheduler scheduler,
      CommitListeners listeners,
      Claim claim,
      Function<Head, CompletableFuture<PreparedBatch>> prepare,
      Consumer<InFlight> onSend) {
    this.onSend = onSend;
    this.store = store;
    this.scheduler = scheduler;
    this.listeners = listeners;
    this.claim = claim;
    this.prepare = prepare;
    this.age = scheduler.startStopwatch();
  }

  /** Starts from a head that may be stale. */
  CompletableFuture<Result> run(Head first) {
    return Futures.untilPresent(() -> nextBase(first).thenCompose(this::attempt));
  }

  /** Starts from a batch that has been prepared already. */
  CompletableFuture<Result> run(PreparedBatch first) {
    attempts++;
    return complete(first)
        .thenCompose(
            result ->
                result.map(CompletableFuture::completedFuture).orElseGet(() -> run(first.base())));
  }

  /** Every attempt after the first follows a conflict, and begins by claiming the head. */
  private CompletableFuture<Head> nextBase(Head first) {
    if (attempts++ == 0) {
      return completedFuture(first);
    }
    if (age.passed(DEADLINE)) {
      throw Code.OVERLOADED.refusal(
          "other nodes kept tenant '%s' busy for %d seconds; nothing was written, so try again",
          claim.tenant(), DEADLINE.toSeconds());
    }
    return claim.tryAcquire();
  }

  /** Empty if another node holds the claim or committed first. */
  private CompletableFuture<Optional<Result>> attempt(Head base) {
    return claim.allowsCommitOn(base)
        ? prepare.apply(base).thenCompose(this::complete)
        : completedFuture(Optional.empty());
  }

  private CompletableFuture<Optional<Result>> complete(PreparedBatch batch) {
    Commit commit = batch.commit();
    return Futures.started(() -> commit == null ? confirm(batch.base()) : send(commit, batch))
        .whenComplete((next, failure) -> batch.releaseMemory().run())
        .thenApply(
            next -> next.map(head -> new Result(batch.base().version(), head, batch.replies())));
  }

  /** A refusal or a no-op is valid only if the head did not move while its records were read. */
  private CompletableFuture<Optional<Head>> confirm(Head base) {
    return claim
        .release(base)
        .thenApply(
            head -> Optional.of(head).filter(current -> current.version().equals(base.version())));
  }

  private CompletableFuture<Optional<Head>> send(Commit commit, PreparedBatch batch) {
    CompletableFuture<Optional<Head>> outcome =
        new CommitSender(store, scheduler, commit)
            .send(batch.hints())
            .thenCompose(result -> announce(commit, result));
    CompletableFuture<Void> landed =
        outcome.thenAccept(
            head -> {
              if (head.isEmpty()) {
                throw new CancellationException("another commit came first");
              }
            });
    onSend.accept(new InFlight(commit, batch.replies().size(), landed));
    return outcome;
  }

  private CompletableFuture<Optional<Head>> announce(Commit commit, CommitSender.Result result) {
    if (result == CommitSender.Result.CONFLICT) {
      listeners.conflicted();
      return completedFuture(Optional.empty());
    }
    return listeners.committed(commit).thenApply(unused -> Optional.of(commit.next()));
  }
}
