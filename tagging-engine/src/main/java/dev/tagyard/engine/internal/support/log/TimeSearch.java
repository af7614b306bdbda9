package dev.tagyard.engine.internal.support.log;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.TenantId;
import dev.tagyard.port.EventPublisher;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;

/** Finds a time of recording in a tenant's log, by bisection. */
record TimeSearch(EventPublisher events, TenantId tenant, ClockSetbacks setbacks, Instant time) {
  /**
   * The last sequence from {@code after} to {@code head} that is trimmed or was recorded before the
   * time; {@code after} if there is none. It reads once if that is the answer.
   */
  CompletableFuture<Long> lastBefore(long after, long head) {
    return bisect(after, head, after + 1);
  }

  private CompletableFuture<Long> bisect(long low, long high, long probe) {
    if (low >= high) {
      return completedFuture(high);
    }
    return events
        .read(tenant, probe - 1, 1)
        .thenCompose(
            page -> {
              boolean before =
                  page.floor() >= probe
                      || (!page.events().isEmpty()
                          && setbacks.timeOf(page.events().get(0)).isBefore(time));
              long newLow = before ? Math.max(probe, page.floor()) : low;
              long newHigh = before ? high : probe - 1;
              return bisect(newLow, newHigh, newLow + (newHigh - newLow + 1) / 2);
            });
  }
}
