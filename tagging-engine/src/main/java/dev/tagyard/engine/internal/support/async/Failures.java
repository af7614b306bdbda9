package dev.tagyard.engine.internal.support.async;

import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.port.StoreException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** Turns internal failures into the {@link Refusal}s that callers see. */
public final class Failures {
  private Failures() {}

  /** Runs a call so that it fails only through its future, with its failure translated. */
  public static <T> CompletableFuture<T> guarded(Supplier<CompletableFuture<T>> call) {
    return Futures.started(call).exceptionallyCompose(failure -> failedFuture(translate(failure)));
  }

  /** Unwraps a failure, and turns a store's exception into {@code store-unavailable}. */
  public static Throwable translate(Throwable failure) {
    Throwable cause = failure;
    while (cause instanceof CompletionException && cause.getCause() != null) {
      cause = cause.getCause();
    }
    return cause instanceof StoreException
        ? unavailable(String.valueOf(cause.getMessage())).causedBy(cause)
        : cause;
  }

  /** The result of a read, or a substitute if that is {@code not-found}. */
  public static <T> CompletableFuture<T> ifNotFound(
      CompletableFuture<T> read, Supplier<CompletableFuture<T>> substitute) {
    return read.exceptionallyCompose(
        failure ->
            translate(failure) instanceof Refusal refusal && refusal.code() == Code.NOT_FOUND
                ? substitute.get()
                : failedFuture(failure));
  }

  public static Refusal unavailable(String why) {
    return Code.STORE_UNAVAILABLE.refusal("%s; nothing was written, so try again shortly", why);
  }
}
