package dev.tagyard.engine.internal.write;

import dev.tagyard.domain.decision.Parts;
import dev.tagyard.engine.internal.support.async.Failures;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A command, and the caller who has waited for it since a time. */
record Pending<R>(
    Command<R> command, CompletableFuture<R> result, Instant since, AtomicBoolean divided) {
  Pending(Command<R> command, CompletableFuture<R> result, Instant since) {
    this(command, result, since, new AtomicBoolean());
  }

  /** Has it decided in parts from now on. Returns false if it cannot be, or already is. */
  boolean divide() {
    return command.mode() == Command.Mode.DIVISIBLE && !divided.getAndSet(true);
  }

  /**
   * Decides the command, and returns what tells the caller so once the decision stands; null if
   * only a part of it was decided.
   */
  @Nullable Runnable decide(CommitBuilder batch) {
    Supplier<Runnable> whole =
        () -> {
          R value = command.decision().apply(batch);
          return () -> result.complete(value);
        };
    return divided.get() ? Parts.decide(batch.draft(), whole).orElse(null) : whole.get();
  }

  void fail(Throwable failure) {
    result.completeExceptionally(Failures.translate(failure));
  }
}
