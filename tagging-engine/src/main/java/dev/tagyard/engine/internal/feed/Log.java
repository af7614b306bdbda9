package dev.tagyard.engine.internal.feed;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.event.Position;
import dev.tagyard.port.EventPublisher;
import dev.tagyard.port.Head;
import dev.tagyard.port.LogPage;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The stored logs. No read passes over a missing event in silence. */
public final class Log {
  private final EventPublisher events;

  public Log(EventPublisher events) {
    this.events = events;
  }

  /** Where readers see a log end. One that is being erased or restored has no events to show. */
  public static long endOf(Head head) {
    return head.phase() == Head.Phase.OPEN ? head.sequence() : 0;
  }

  /** The last sequence that has been trimmed, or 0. */
  public CompletableFuture<Long> floor(TenantId tenant) {
    return events.read(tenant, 0, 1).thenApply(LogPage::floor);
  }

  /** The sequence that a position stands for, in a log that ends at {@code head}. */
  public CompletableFuture<Long> locate(TenantId tenant, Position position, long head) {
    if (position == Position.HEAD || position.equals(Position.after(head))) {
      return completedFuture(head);
    }
    return floor(tenant)
        .thenApply(
            floor -> {
              if (!(position instanceof Position.After after)) {
                return Math.min(floor, head);
              }
              if (after.sequence() > head) {
                throw Code.CURSOR_EXPIRED.refusal(
                    "sequence %d is past the head, %d, so the tenant was restored or erased; read its taggings afresh, and go on from the head",
                    after.sequence(), head);
              }
              return requireKept(after.sequence(), floor);
            });
  }

  /** At least one of the events after a sequence that is known to be below the head. */
  public CompletableFuture<List<FeedEvent>> read(TenantId tenant, long after, int limit) {
    return events
        .read(tenant, after, limit)
        .thenApply(
            page -> {
              requireKept(after, page.floor());
              if (page.events().isEmpty()) {
                throw replaced();
              }
              return page.events().stream().map(event -> new FeedEvent(tenant, event)).toList();
            });
  }

  /**
   * The last sequence from {@code after} to {@code head} that is trimmed or was recorded before
   * {@code time}; {@code after} if there is none. It bisects, and reads once if that is the answer.
   */
  public CompletableFuture<Long> lastBefore(TenantId tenant, Instant time, long after, long head) {
    return bisect(tenant, time, after, head, after + 1);
  }

  private CompletableFuture<Long> bisect(
      TenantId tenant, Instant time, long low, long high, long probe) {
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
                          && page.events().get(0).recordedAt().isBefore(time));
              long newLow = before ? Math.max(probe, page.floor()) : low;
              long newHigh = before ? high : probe - 1;
              return bisect(tenant, time, newLow, newHigh, newLow + (newHigh - newLow + 1) / 2);
            });
  }

  static Refusal replaced() {
    return Code.CURSOR_EXPIRED.refusal(
        "the tenant was erased or restored while its events were read; read its taggings afresh, and go on from the head");
  }

  private static long requireKept(long after, long floor) {
    if (after < floor) {
      throw Code.CURSOR_EXPIRED.refusal(
          "events %d to %d are no longer kept; read the taggings afresh, or go on after %d without those events",
          after + 1, floor, floor);
    }
    return after;
  }
}
