package dev.tagyard.spring;

import dev.tagyard.api.TagyardApi;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** The health check that both versions of Spring Boot report. */
final class Readiness {
  private static final int TIMEOUT_SECONDS = 2;

  private Readiness() {}

  /** Why Tagyard is not ready, or empty if it is. Blocks. */
  static Optional<String> problemOf(TagyardApi tagyard) {
    try {
      tagyard.ready().orTimeout(TIMEOUT_SECONDS, TimeUnit.SECONDS).join();
      return Optional.empty();
    } catch (CompletionException e) {
      return Optional.of(
          e.getCause() instanceof TimeoutException
              ? "no answer within " + TIMEOUT_SECONDS + " seconds"
              : String.valueOf(e.getCause()));
    }
  }
}
