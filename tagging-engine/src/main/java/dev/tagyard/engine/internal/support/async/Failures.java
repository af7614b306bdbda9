package dev.tagyard.engine.internal.support.async;

import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.port.StoreException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** How a call to the engine fails: through its future, and with a {@link Refusal}. */
public final class Failures {
  private Failures() {}

  /**
   * Runs a call for a facade. What it throws fails the future, and a store's failure is refused.
   */
  public static <T> CompletableFuture<T> guarded(Supplier<CompletableFuture<T>> call) {
    return Futures.started(call).exceptionallyCompose(failure -> failedFuture(translate(failure)));
  }

  /** The failure that a caller is to see. */
  public static Throwable translate(Throwable failure) {
    Throwable cause = failure;
    while (cause instanceof CompletionException && cause.getCause() != null) {
      cause = cause.getCause();
    }
    return cause instanceof StoreException
        ? unavailable(String.valueOf(cause.getMessage())).causedBy(cause)
        : cause;
  }

  public static Refusal unavailable(String why) {
    return Code.STORE_UNAVAILABLE.refusal("%s; nothing was written, so try again shortly", why);
  }
}
