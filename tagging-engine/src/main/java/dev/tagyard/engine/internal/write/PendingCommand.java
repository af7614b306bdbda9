package dev.tagyard.engine.internal.write;

import dev.tagyard.domain.decision.Parts;
import dev.tagyard.engine.internal.support.async.Failures;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A queued command, its caller's future, and when it was queued. */
record PendingCommand<R>(
    Command<R> command, CompletableFuture<R> result, Instant since, AtomicBoolean divided) {
  PendingCommand(Command<R> command, CompletableFuture<R> result, Instant since) {
    this(command, result, since, new AtomicBoolean());
  }

  /** Has it decided in parts from now on. Returns false if it cannot be, or already is. */
  boolean divide() {
    return command.mode() == Command.Mode.DIVISIBLE && !divided.getAndSet(true);
  }

  /**
   * Decides the command, and returns the reply to run once the decision is committed; null if only
   * a part of it was decided.
   */
  @Nullable Runnable decide(CommitBuilder builder) {
    Supplier<Runnable> whole =
        () -> {
          R value = command.decision().apply(builder);
          return () -> result.complete(value);
        };
    return divided.get() ? Parts.decide(builder.draft(), whole).orElse(null) : whole.get();
  }

  void fail(Throwable failure) {
    result.completeExceptionally(Failures.translate(failure));
  }
}
