package dev.tagyard.engine.internal.write;

import dev.tagyard.engine.internal.support.async.Failures;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;

/** A command, and the caller who has waited for it since a time. */
record Pending<R>(Command<R> command, CompletableFuture<R> result, Instant since) {
  /** Decides the command, and returns what tells the caller so once the decision stands. */
  Runnable decide(CommitBuilder batch) {
    R value = command.decision().apply(batch);
    return () -> result.complete(value);
  }

  void fail(Throwable failure) {
    result.completeExceptionally(Failures.translate(failure));
  }
}
