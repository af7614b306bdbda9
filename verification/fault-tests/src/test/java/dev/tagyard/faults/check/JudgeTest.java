package dev.tagyard.faults.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.faults.history.Backup;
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
import dev.tagyard.faults.history.WrongClock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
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

  private static final Tagging BIG =
      new Tagging(new Tagging.Key("e", "big", "rule:big"), Status.ACTIVE, null, "");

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
  void allowsTheReplyToARepeatToShowALaterState() {
    writes.add(repeated(write(1, Kind.REMOVE, Outcome.ACKNOWLEDGED, view(2, "a", "b"), "b"), "w0"));
    assertThat(broken()).isEmpty();
  }

  @Test
  void catchesARepeatThatLandedAgain() {
    writes.set(0, repeated(writes.get(0), "w1"));
    append("updated", "w1", B);
    assertThat(broken()).contains(Promise.KEYED_RETRIES_LAND_ONCE);
  }

  @Test
  void catchesARepeatThatWasAcknowledgedAndNeverLanded() {
    writes.add(repeated(write(5, Kind.APPLY, Outcome.ACKNOWLEDGED, view(5, "b"), "d"), "w5"));
    assertThat(broken()).containsExactly(Promise.KEYED_RETRIES_LAND_ONCE);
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
    reads.add(new Read("e", call(4), new View(null, Map.of(), null)));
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

  @Test
  void passesARuleThatFollowsTheState() {
    setState(5, BIG.key().tag());
    append("applied", "big", BIG);
    stored.add(BIG);
    reads.add(new Read("e", call(6), new View("evt7", Map.of("b", 1, "big", 1), "w5")));

    assertThat(broken()).isEmpty();
  }

  @Test
  void catchesARuleThatDidNotFire() {
    setState(5, BIG.key().tag());

    assertThat(broken()).containsExactly(Promise.RULES_FOLLOW_THE_STATE);
  }

  @Test
  void catchesARuleThatDidNotRevert() {
    setState(5, BIG.key().tag());
    append("applied", "big", BIG);
    stored.add(BIG);
    setState(6);

    assertThat(broken()).containsExactly(Promise.RULES_FOLLOW_THE_STATE);
  }

  @Test
  void catchesAReadBetweenAStateAndItsRule() {
    setState(5, BIG.key().tag());
    append("applied", "big", BIG);
    stored.add(BIG);
    reads.add(new Read("e", call(5), new View("evt6", Map.of("b", 1), "w5")));

    assertThat(broken()).containsExactly(Promise.NO_WRITE_HALF_APPLIED);
  }

  @Test
  void catchesALostState() {
    setState(5);
    reads.add(new Read("e", call(6), view(6, "b")));

    assertThat(broken()).containsExactly(Promise.READS_AGREE_WITH_THE_FEED);
  }

  @Test
  void passesAGroupThatDisplacesAnotherTaggersTag() {
    var bobs = new Tagging(new Tagging.Key("e", "stage0", "bob"), Status.ACTIVE, null, "");
    append("applied", "other", bobs);
    append("removed", "w5", bobs);
    applyOne(5, "stage1");

    assertThat(broken()).isEmpty();
  }

  @Test
  void catchesTwoTagsOfAGroup() {
    applyOne(5, "stage0");
    applyOne(6, "stage1");

    assertThat(broken()).containsExactly(Promise.GROUPS_EXCLUDE);
  }

  @Test
  void catchesAGroupThatDisplacesATagOutsideIt() {
    append("removed", "w5", B);
    stored.remove(B);
    applyOne(5, "stage0");

    assertThat(broken()).containsExactly(Promise.NO_WRITE_HALF_APPLIED);
  }

  @Test
  void catchesAStreamThatSkipsOrRepeats() {
    assertThat(brokenBy(judge -> judge.stream(List.of("evt1", "evt2", "evt3", "evt4", "evt5"))))
        .isEmpty();
    assertThat(brokenBy(judge -> judge.stream(List.of("evt1", "evt2", "evt4", "evt5"))))
        .containsExactly(Promise.STREAMS_EQUAL_THE_FEED);
    assertThat(
            brokenBy(
                judge -> judge.stream(List.of("evt1", "evt2", "evt2", "evt3", "evt4", "evt5"))))
        .containsExactly(Promise.STREAMS_EQUAL_THE_FEED);
  }

  @Test
  void catchesAnImportThatLostOrRepeatedARow() {
    feed.subList(2, 5).clear();
    head = 2;

    assertThat(brokenBy(judge -> judge.imported(Set.of(A.key(), B.key())))).isEmpty();
    assertThat(brokenBy(judge -> judge.imported(Set.of(A.key(), B.key(), C.key()))))
        .containsExactly(Promise.IMPORTS_APPLIED_ONCE);
    append("updated", "import", B);
    assertThat(brokenBy(judge -> judge.imported(Set.of(A.key(), B.key()))))
        .containsExactly(Promise.IMPORTS_APPLIED_ONCE);
  }

  @Test
  void passesABackupWhoseSchedulesWentOn() {
    assertThat(brokenByBackup(3, 3, feed.subList(0, 4), Set.of(A, B), null)).isEmpty();
  }

  @Test
  void catchesABackupWithATaggingFromAnotherSequence() {
    assertThat(brokenByBackup(3, 4, feed.subList(0, 4), Set.of(B), null))
        .containsExactly(Promise.BACKUPS_HOLD_ONE_SEQUENCE);
  }

  @Test
  void catchesABackupWithAStateFromAnotherSequence() {
    assertThat(brokenByBackup(3, 4, feed.subList(0, 4), Set.of(A, B), "w9"))
        .containsExactly(Promise.BACKUPS_HOLD_ONE_SEQUENCE);
  }

  @Test
  void catchesABackupWhoseEventsEndElsewhere() {
    assertThat(brokenByBackup(3, 4, feed, Set.of(B), null))
        .containsExactly(Promise.BACKUPS_HOLD_ONE_SEQUENCE);
    assertThat(brokenByBackup(3, 5, feed.subList(0, 4), Set.of(A, B), null))
        .containsExactly(Promise.BACKUPS_HOLD_ONE_SEQUENCE);
  }

  @Test
  void catchesABackupThatIsStaleOrHoldsHalfAWrite() {
    assertThat(brokenByBackup(4, 4, feed.subList(0, 4), Set.of(A, B), null))
        .containsExactly(Promise.BACKUPS_HOLD_ONE_SEQUENCE);
    assertThat(brokenByBackup(1, 1, feed.subList(0, 1), Set.of(A), null))
        .containsExactly(Promise.BACKUPS_HOLD_ONE_SEQUENCE);
  }

  @Test
  void catchesAWrongClockThatWroteOrEndedATagging() {
    assertThat(
            brokenBy(
                judge -> judge.wrongClock(new WrongClock(false, Set.of(C), Set.of(C))).untrimmed()))
        .isEmpty();
    assertThat(brokenBy(judge -> judge.wrongClock(new WrongClock(true, Set.of(C), Set.of(C)))))
        .containsExactly(Promise.A_WRONG_CLOCK_DOES_NO_HARM);
    assertThat(brokenBy(judge -> judge.wrongClock(new WrongClock(false, Set.of(C), Set.of()))))
        .containsExactly(Promise.A_WRONG_CLOCK_DOES_NO_HARM);
  }

  @Test
  void catchesAWrongClockThatTrimmedTheLog() {
    feed.remove(0);

    assertThat(brokenBy(Judge::untrimmed)).containsExactly(Promise.A_WRONG_CLOCK_DOES_NO_HARM);
  }

  private Set<Promise> brokenByBackup(
      int call, long sequence, List<Event> events, Set<Tagging> taggings, @Nullable String state) {
    var backup =
        new Backup(
            call(call),
            sequence,
            new Remains(events, events.size(), taggings),
            Map.of("e", new View(null, Map.of(), state)));
    return brokenBy(judge -> judge.backup(backup, new Calls(writes, reads, searches)));
  }

  private Set<Promise> brokenBy(Consumer<Judge> check) {
    var findings = new Findings();
    check.accept(new Judge("acme", new Remains(feed, head, stored), findings));
    return findings.broken();
  }

  /** Adds a write of the state, after which the rule should hold these tags. */
  private void setState(int number, String... ruleTags) {
    head++;
    feed.add(new Event(head, "evt" + head, "entity.updated", END, "w" + number, null, "e"));
    var intent = new Write.Intent(Kind.STATE, "e", BIG.key().tagger(), Set.of(ruleTags));
    writes.add(new Write("w" + number, intent, call(number), Outcome.UNKNOWN, null));
  }

  private void applyOne(int number, String tag) {
    Tagging tagging = tagging(tag, null, "w" + number);
    append("applied", "w" + number, tagging);
    stored.add(tagging);
    writes.add(write(number, Kind.APPLY, Outcome.UNKNOWN, null, tag));
  }

  private Set<Promise> broken() {
    return brokenBy(
        judge ->
            judge
                .feed()
                .calls(new Calls(writes, reads, searches))
                .deliveries(new Deliveries("a", delivered)));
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
    return new Event(sequence, "evt" + sequence, "tagging." + type, time, actor, tagging, null);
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

  private static Write repeated(Write write, String id) {
    return new Write(id, write.intent(), write.span(), write.outcome(), write.view(), true);
  }

  private static View view(long sequence, String... tags) {
    return new View(
        "evt" + sequence, Stream.of(tags).collect(Collectors.toMap(tag -> tag, tag -> 1)), null);
  }

  private static Span call(int number) {
    return new Span(10L * number, 10L * number + 5);
  }
}
