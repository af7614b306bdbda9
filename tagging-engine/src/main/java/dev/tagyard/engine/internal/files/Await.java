package dev.tagyard.engine.internal.files;

import dev.tagyard.domain.Code;
import dev.tagyard.port.StoreException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Blocks on store calls, which always complete or time out. */
public final class Await {
  private Await() {}

  /** The result, or the call's own failure, which is a refusal if the store cannot be reached. */
  public static <T> T result(CompletableFuture<T> call) {
    try {
      return call.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof StoreException down) {
        throw Code.STORE_UNAVAILABLE
            .refusal("%s", String.valueOf(down.getMessage()))
            .causedBy(down);
      }
      throw e.getCause() instanceof RuntimeException failure ? failure : e;
    }
  }

  /** Pauses before an attempt that follows {@code failures} others: longer each time, up to 1 s. */
  public static void backOff(int failures) {
    try {
      Thread.sleep(Math.min(1_000, 10L << Math.min(failures, 10)));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Code.STORE_UNAVAILABLE.refusal("the work was interrupted; start it again").causedBy(e);
    }
  }
}
