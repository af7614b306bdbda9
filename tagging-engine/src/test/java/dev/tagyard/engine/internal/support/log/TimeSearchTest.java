package dev.tagyard.engine.internal.support.log;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.EventPublisher;
import dev.tagyard.port.LogPage;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class TimeSearchTest {
  private static final TenantId ACME = TenantId.of("acme");

  @Test
  void findsATimeAmongAMillionEventsInAboutTwentyReads() {
    for (long second : new long[] {0, 1, 2, 77, 499_999, 500_000, 500_001}) {
      var events = new TwoASecond(0, 1_000_000);

      long last =
          new TimeSearch(events, ACME, ClockSetbacks.NONE, Instant.ofEpochSecond(second))
              .lastBefore(0, 1_000_000)
              .join();

      assertThat(last).isEqualTo(Math.max(0, Math.min(2 * second - 1, 1_000_000)));
      assertThat(events.reads).isLessThanOrEqualTo(21);
    }
  }

  @Test
  void countsWhatIsTrimmedAsEarlier() {
    assertThat(
            new TimeSearch(new TwoASecond(40, 100), ACME, ClockSetbacks.NONE, Instant.EPOCH)
                .lastBefore(0, 100)
                .join())
        .isEqualTo(40);
    assertThat(
            new TimeSearch(new TwoASecond(100, 100), ACME, ClockSetbacks.NONE, Instant.EPOCH)
                .lastBefore(0, 100)
                .join())
        .isEqualTo(100);
  }

  /** A log that is worked out as it is read: event n was recorded at second n / 2. */
  private static final class TwoASecond implements EventPublisher {
    private final long floor;
    private final long head;
    private int reads;

    TwoASecond(long floor, long head) {
      this.floor = floor;
      this.head = head;
    }

    @Override
    public CompletableFuture<LogPage> read(TenantId tenant, long after, int limit) {
      reads++;
      List<Envelope> events =
          LongStream.rangeClosed(Math.max(after, floor) + 1, head)
              .limit(limit)
              .mapToObj(
                  n ->
                      new Envelope(
                          n,
                          "evt_" + n,
                          "policy.updated",
                          1,
                          Instant.EPOCH,
                          Instant.ofEpochSecond(n / 2),
                          "caller",
                          "ann",
                          "policy",
                          "{}"))
              .toList();
      return completedFuture(new LogPage(floor, events));
    }

    @Override
    public CompletableFuture<Void> trim(TenantId tenant, long through) {
      throw new UnsupportedOperationException();
    }

    @Override
    public CompletableFuture<Void> replace(TenantId tenant, List<Change<Envelope>> changes) {
      throw new UnsupportedOperationException();
    }

    @Override
    public void onGrowth(Consumer<TenantId> listener) {
      throw new UnsupportedOperationException();
    }
  }
}
