package dev.tagyard.evaluation;

import dev.tagyard.engine.Tenant;
import dev.tagyard.engine.event.EventQuery;
import dev.tagyard.engine.event.Position;
import dev.tagyard.engine.event.Subscription;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** When each of a number of tagging events reached a subscriber. */
final class Arrivals {
  private static final Duration PATIENCE = Duration.ofMinutes(10);

  private final long[] nanos;
  private final CompletableFuture<long[]> all = new CompletableFuture<>();
  private final Subscription subscription;
  private int count;

  /** Subscribes from the head. */
  Arrivals(Tenant tenant, int expected) {
    nanos = new long[expected];
    subscription =
        tenant
            .subscribe(EventQuery.from(Position.HEAD).types("tagging.*"), event -> arrive())
            .join();
  }

  /** Waits for the last, and returns the {@link System#nanoTime} of each, in order. */
  long[] await() {
    try (subscription) {
      return all.orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
    }
  }

  private void arrive() {
    nanos[count++] = System.nanoTime();
    if (count == nanos.length) {
      all.complete(nanos);
    }
  }
}
