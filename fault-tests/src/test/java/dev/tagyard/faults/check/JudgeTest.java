package dev.tagyard.faults.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.faults.history.Calls;
import dev.tagyard.faults.history.Deliveries;
import dev.tagyard.faults.history.Event;
import dev.tagyard.faults.history.Read;
import dev.tagyard.faults.history.Remains;
import dev.tagyard.faults.history.Search;
import dev.tagyard.faults.history.Span;
import dev.tagyard.faults.history.Tagging;
import dev.tagyard.faults.history.Tagging.Status;
import dev.tagyard.faults.history.View;
import dev.tagyard.faults.history.Write;
import dev.tagyard.faults.history.Write.Kind;
import dev.tagyard.faults.history.Write.Outcome;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/**
 * Each test doctors one sound history: w1 applies a and b, w2 schedules c, which expires, and w3
 * removes a. Call n is open from time 10n to 10n + 5.
 */
class JudgeTest {
  private static final Instant START = Instant.parse("2030-01-01T00:00:00Z");
  private static final Instant END = START.plusSeconds(1);
  private static final Tagging A = tagging("a", null, "w1");
  private static final Tagging B = tagging("b", null, "w1");
  private static final Tagging C = tagging("c", END, "w2");

  private final List<Event> feed =
      new ArrayList<>(
          List.of(
              event(1, "applied", START, "w1", A),
              event(2, "applied", START, "w1", B),
              event(3, "applied", START, "w2", C),
              event(4, "expired", END, "schedule", C),
              event(5, "removed", END, "w3", A)));
  private final List<Write> writes =
      new ArrayList<>(
          List.of(
              write(1, Kind.APPLY, Outcome.ACKNOWLEDGED, view(2, "a", "b"), "a", "b"),
              write(2, Kind.SCHEDULE, Outcome.ACKNOWLEDGED, view(3, "a", "b", "c"), "c"),
              write(3, Kind.REMOVE, Outcome.ACKNOWLEDGED, view(5, "b"), "a")));
  private final List<Read> reads = new ArrayList<>(List.of(new Read("e", call(4), view(5, "b"))));
  private final List<Search> searches =
      new ArrayList<>(List.of(new Search("b", "a", call(4), Set.of("e"))));
  private final Set<Tagging> stored = new HashSet<>(Set.of(B));
  private List<String> delivered = List.of("evt1", "evt5");
  private long head = 5;

  @Test
  void passesASoundHistory() {
    assertThat(broken()).isEmpty();
  }

  @Test
  void allowsAWriteInDoubtToBePresentOrAbsent() {
    writes.set(2, write(3, Kind.REMOVE, Outcome.UNKNOWN, null, "a"));
    writes.add(write(4, Kind.APPLY, Outcome.UNKNOWN, null, "d"));
    assertThat(broken()).isEmpty();
  }

  @Test
  void allowsAReadThatOverlapsAWriteToSeeEitherSideOfIt() {
    reads.add(new Read("e", call(3), view(4, "a", "b")));
    reads.add(new Read("e", call(3), view(5, "b")));
    assertThat(broken()).isEmpty();
  }

  @Test
  void allowsRepeatedDeliveries() {
    delivered = List.of("evt1", "evt5", "evt1", "evt5");
    assertThat(broken()).isEmpty();
  }

  @Test
  void catchesALostApply() {
    writes.add(write(5, Kind.APPLY, Outcome.ACKNOWLEDGED, view(6, "b", "d"), "d"));
    assertThat(broken()).contains(Promise.NO_ACKNOWLEDGED_WRITE_LOST);
  }

  @Test
  void catchesARemovalThatDidNothingThoughTheTagWasThere() {
    writes.add(write(5, Kind.REMOVE, Outcome.ACKNOWLEDGED, view(5, "b"), "b"));
    assertThat(broken()).containsExactly(Promise.NO_ACKNOWLEDGED_WRITE_LOST);
  }

  @Test
  void catchesARefusedWriteThatIsPresent() {
    writes.set(2, write(3, Kind.REMOVE, Outcome.REFUSED, null, "a"));
    assertThat(broken()).containsExactly(Promise.NO_REFUSED_WRITE_PRESENT);
  }

  @Test
  void catchesHalfAnApply() {
    writes.set(0, write(1, Kind.APPLY, Outcome.UNKNOWN, null, "a", "b", "d"));
    assertThat(broken()).containsExactly(Promise.NO_WRITE_HALF_APPLIED);
  }

  @Test
  void catchesAReplacementThatLeftAnOldTag() {
    writes.set(2, write(3, Kind.REPLACE, Outcome.UNKNOWN, null));
    assertThat(broken()).containsExactly(Promise.NO_WRITE_HALF_APPLIED);
  }

  @Test
  void catchesAReadOfHalfAWrite() {
    reads.add(new Read("e", call(1), view(1, "a")));
    assertThat(broken()).containsExactly(Promise.NO_WRITE_HALF_APPLIED);
  }

  @Test
  void catchesAWriteThatWasAppliedTwice() {
    append("updated", "w1", B);
    assertThat(broken()).contains(Promise.WRITES_APPLIED_ONCE_IN_ORDER);
  }

  @Test
  void catchesAWriteThatWentInAheadOfAnEarlierOne() {
    writes.set(1, new Write("w2", writes.get(1).intent(), call(9), Outcome.UNKNOWN, null));
    assertThat(broken()).contains(Promise.WRITES_APPLIED_ONCE_IN_ORDER);
  }

  @Test
  void catchesAStaleRead() {
    reads.add(new Read("e", call(4), view(4, "a", "b")));
    assertThat(broken()).containsExactly(Promise.NO_STALE_READ);
  }

  @Test
  void catchesAStaleReadOfAnEmptyEntity() {
    reads.add(new Read("e", call(4), new View(null, Map.of())));
    assertThat(broken()).containsExactly(Promise.NO_STALE_READ);
  }

  @Test
  void catchesAStaleSearch() {
    searches.add(new Search("b", "a", call(4), Set.of()));
    assertThat(broken()).containsExactly(Promise.NO_STALE_READ);
  }

  @Test
  void catchesAReadThatNeverWasTrue() {
    reads.add(new Read("e", call(4), view(5, "b", "d")));
    assertThat(broken()).containsExactly(Promise.READS_AGREE_WITH_THE_FEED);
  }

  @Test
  void catchesAReadFromTheFuture() {
    reads.add(new Read("e", call(1), view(5, "b")));
    assertThat(broken()).containsExactly(Promise.READS_AGREE_WITH_THE_FEED);
  }

  @Test
  void catchesASearchThatInventsAnEntity() {
    searches.add(new Search("b", "a", call(4), Set.of("e", "ghost")));
    assertThat(broken()).containsExactly(Promise.READS_AGREE_WITH_THE_FEED);
  }

  @Test
  void catchesAGap() {
    head++;
    append("updated", "other", B);
    assertThat(broken()).containsExactly(Promise.FEED_GAPLESS);
  }

  @Test
  void catchesAFeedThatStopsShortOfItsHead() {
    head++;
    assertThat(broken()).containsExactly(Promise.FEED_GAPLESS);
  }

  @Test
  void catchesATaggingWithNoEvent() {
    stored.add(A);
    assertThat(broken()).containsExactly(Promise.FEED_REPLAYS_TO_THE_STATE);
  }

  @Test
  void catchesAnEventWithNoTagging() {
    stored.clear();
    assertThat(broken()).containsExactly(Promise.FEED_REPLAYS_TO_THE_STATE);
  }

  @Test
  void catchesATaggingThatIsRemovedTwice() {
    append("removed", "job", C);
    assertThat(broken()).containsExactly(Promise.FEED_REPLAYS_TO_THE_STATE);
  }

  @Test
  void catchesASecondExpiry() {
    append("expired", "schedule", C);
    assertThat(broken()).containsExactly(Promise.EACH_END_ONCE);
  }

  @Test
  void catchesAnEndThatNeverCame() {
    append("applied", "other", C);
    stored.add(C);
    assertThat(broken()).containsExactly(Promise.EACH_END_ONCE);
  }

  @Test
  void catchesAnEndThatAWritePassedOver() {
    feed.set(3, event(4, "removed", END, "other", C));
    assertThat(broken()).containsExactly(Promise.EACH_END_ONCE);
  }

  @Test
  void catchesAMissedDelivery() {
    delivered = List.of("evt1");
    assertThat(broken()).containsExactly(Promise.WEBHOOKS_DELIVERED_IN_ORDER);
  }

  @Test
  void catchesDeliveriesOutOfOrder() {
    delivered = List.of("evt5", "evt1", "evt5");
    assertThat(broken()).containsExactly(Promise.WEBHOOKS_DELIVERED_IN_ORDER);
  }

  @Test
  void catchesAJobThatLeftATagging() {
    var findings = new Findings();
    new Judge("acme", new Remains(feed, head, stored), findings).result(Set.of());
    assertThat(findings.broken()).containsExactly(Promise.JOBS_FINISHED);
  }

  private Set<Promise> broken() {
    var findings = new Findings();
    new Judge("acme", new Remains(feed, head, stored), findings)
        .feed()
        .calls(new Calls(writes, reads, searches))
        .deliveries(new Deliveries("a", delivered));
    return findings.broken();
  }

  private void append(String type, String actor, Tagging tagging) {
    head++;
    feed.add(event(head, type, END, actor, tagging));
  }

  private static Tagging tagging(String tag, @Nullable Instant endsAt, String write) {
    return new Tagging(new Tagging.Key("e", tag, "ann"), Status.ACTIVE, endsAt, write);
  }

  private static Event event(
      long sequence, String type, Instant time, String actor, Tagging tagging) {
    return new Event(sequence, "evt" + sequence, "tagging." + type, time, actor, tagging);
  }

  private static Write write(
      int number, Kind kind, Outcome outcome, @Nullable View reply, String... tags) {
    return new Write(
        "w" + number,
        new Write.Intent(kind, "e", "ann", Set.of(tags)),
        call(number),
        outcome,
        reply);
  }

  private static View view(long sequence, String... tags) {
    return new View(
        "evt" + sequence, Stream.of(tags).collect(Collectors.toMap(tag -> tag, tag -> 1)));
  }

  private static Span call(int number) {
    return new Span(10L * number, 10L * number + 5);
  }
}
