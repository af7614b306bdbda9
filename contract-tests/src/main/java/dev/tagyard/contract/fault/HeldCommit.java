package dev.tagyard.contract.fault;

import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** A commit, or its reply, that waits for the test. Meanwhile another engine can get in between. */
public final class HeldCommit {
  private final CompletableFuture<Commit> arrival = new CompletableFuture<>();
  private final CompletableFuture<Void> released = new CompletableFuture<>();
  private final CompletableFuture<CommitOutcome> outcome = new CompletableFuture<>();

  HeldCommit() {}

  /** Completes once the commit is being held. */
  public CompletableFuture<Commit> arrival() {
    return arrival.copy();
  }

  /** Lets it go on, now or as soon as it arrives, and gives the real store's answer to it. */
  public CompletableFuture<CommitOutcome> release() {
    released.complete(null);
    return outcome.copy();
  }

  /** Takes the {@code rest} of the commit's way once it is released. */
  CompletableFuture<CommitOutcome> hold(
      Commit commit, Supplier<CompletableFuture<CommitOutcome>> rest) {
    released
        .thenCompose(go -> rest.get())
        .whenComplete(
            (answer, failure) -> {
              if (failure == null) {
                outcome.complete(answer);
              } else {
                outcome.completeExceptionally(failure);
              }
            });
    arrival.complete(commit);
    return outcome.copy();
  }
}
