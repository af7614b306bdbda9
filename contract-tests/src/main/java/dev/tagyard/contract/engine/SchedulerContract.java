package dev.tagyard.contract.engine;

import static dev.tagyard.contract.engine.Deals.counts;
import static dev.tagyard.contract.engine.Deals.deal;
import static dev.tagyard.contract.engine.Outcomes.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.fault.CommitFault;
import dev.tagyard.contract.fault.HeldCommit;
import dev.tagyard.domain.catalog.CountedTag;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.event.EventType;
import dev.tagyard.domain.schedule.OnEnd;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.BatchStep;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.DueHint;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Store;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Time as a writer: in the background, on any node, and for every read. */
public interface SchedulerContract extends NodeContract {
  @Test
  default void allTheEndsOfAnInstantComeBeforeItsStartsEvenOverSeveralCommits(Nodes nodes) {
    Tenant acme = nodes.start(builder -> builder.workMemory(4 << 20)).tenant(Nodes.TENANT);
    Instant handover = TestClock.START.plusSeconds(60);
    acme.tags().create(TagEdit.named("new").group("stage")).join();
    acme.tags().create(TagEdit.named("old").group("stage")).join();
    Apply old = Apply.tags("old").endsAt(handover).onEnd(OnEnd.KEEP);
    acme.batch(
            IntStream.range(0, 60)
                .mapToObj(i -> new BatchStep(old.by("u" + i), List.of(deal(1))))
                .toList())
        .join();
    acme.apply(deal(1), Apply.tags("new").startsAt(handover)).join();

    nodes.clock().set(handover);

    assertThat(acme.entity(deal(1)).join().tagNames()).containsExactly("new");
    assertThat(Logs.of(nodes.openStore()))
        .extracting(Envelope::type)
        .doesNotContain("tagging.removed")
        .endsWith("tagging.deactivated", "tagging.activated");
  }

  @Test
  default void anyNodeExpiresATaggingThatNobodyReadsOnceAndDatesItAtItsEnd(Nodes nodes) {
    Instant end = TestClock.START.plusSeconds(60);
    nodes.startQuiet().tenant(Nodes.TENANT).apply(deal(1), Apply.tags("a").endsAt(end)).join();
    nodes.first();
    nodes.second();
    nodes.clock().advance(Duration.ofHours(1));

    Store store = nodes.openStore();
    eventually(() -> store.repository().due(nodes.clock().instant(), 10), List::isEmpty);
    assertThat(Logs.of(store, EventType.TAGGING_EXPIRED))
        .extracting(Envelope::time)
        .containsExactly(end);
  }

  @Test
  default void aReadOfOneEntitySettlesOnlyThatOneAndACountSettlesTheRestInOrder(Nodes nodes) {
    Tenant acme = nodes.startQuiet().tenant(Nodes.TENANT);
    for (int number = 1; number <= 3; number++) {
      acme.apply(deal(number), Apply.tags("a").activeFor(Duration.ofMinutes(10L - number))).join();
    }
    nodes.clock().advance(Duration.ofHours(1));
    Store store = nodes.openStore();

    assertThat(acme.entity(deal(2)).join().tags()).isEmpty();
    assertThat(Logs.of(store, EventType.TAGGING_EXPIRED)).hasSize(1);
    eventually(() -> acme.tags().get("a"), tag -> tag.asOf() == null);
    assertThat(counts(acme, "a")).isEqualTo(TagCounts.ZERO);
    assertThat(Logs.of(store, EventType.TAGGING_EXPIRED))
        .extracting(Envelope::subject)
        .containsExactly("deal:2", "deal:3", "deal:1");
  }

  @Test
  default void aCountThatCannotWaitForTheBacklogSaysHowFarItTrails(Nodes nodes) {
    FaultyNode node = nodes.startFaulty(Tagyard.Builder::withoutBackgroundWork);
    Instant end = TestClock.START.plusSeconds(60);
    node.tenant().apply(deal(1), Apply.tags("a").endsAt(end)).join();
    nodes.clock().advance(Duration.ofHours(1));
    HeldCommit held = node.store().holdNextCommit();

    CountedTag trailing = node.tenant().tags().get("a").join();
    held.release();

    assertThat(trailing.asOf()).isEqualTo(end.minusMillis(1));
    assertThat(trailing.counts()).isEqualTo(new TagCounts(1, 1));
  }

  @Test
  default void aCountOutlastsACommitThatTheStoreRefuses(Nodes nodes) {
    FaultyNode node = nodes.startFaulty(Tagyard.Builder::withoutBackgroundWork);
    node.tenant().apply(deal(1), Apply.tags("a").activeFor(Duration.ofMinutes(1))).join();
    nodes.clock().advance(Duration.ofHours(1));
    node.store().failNextCommit(CommitFault.REFUSED);

    eventually(() -> node.tenant().tags().get("a"), tag -> TagCounts.ZERO.equals(tag.counts()));
  }

  @Test
  default void oneEntitysManyEndsAreSettledInOrderAndNotEachWithAReadOfItsOwn(Nodes nodes) {
    var store = new WatchedStore(nodes.openStore());
    Tenant acme = nodes.startOn(store, Tagyard.Builder::withoutBackgroundWork).tenant(Nodes.TENANT);
    List<Instant> ends =
        IntStream.rangeClosed(1, 30).mapToObj(TestClock.START::plusSeconds).toList();
    ends.stream()
        .map(end -> acme.apply(deal(1), Apply.tags("a").by(end.toString()).endsAt(end)))
        .toList()
        .forEach(CompletableFuture::join);
    nodes.clock().advance(Duration.ofHours(1));
    store.takeReads();

    eventually(() -> acme.tags().get("a"), tag -> TagCounts.ZERO.equals(tag.counts()));

    assertThat(store.takeReads()).isLessThan(ends.size());
    assertThat(Logs.of(store, EventType.TAGGING_EXPIRED))
        .extracting(Envelope::time)
        .isEqualTo(ends);
  }

  @Test
  default void aBurstThatEndsAtOneInstantHasOneEventEachWhileWritesGoOn(Nodes nodes, Tenant acme) {
    int burst = factory().sizes().bulk() / 2;
    Deals.writeEach(acme, burst, Apply.tags("a").activeFor(Duration.ofHours(1)));
    nodes.clock().advance(Duration.ofHours(1));

    assertThat(acme.apply(deal(burst - 1), Apply.tags("b")).join().tagNames()).containsExactly("b");
    eventually(() -> acme.tags().get("a"), tag -> TagCounts.ZERO.equals(tag.counts()));
    assertThat(Logs.of(nodes.openStore(), EventType.TAGGING_EXPIRED))
        .extracting(Envelope::subject)
        .hasSize(burst)
        .doesNotHaveDuplicates();
  }

  @Test
  default void aHintThatIsClearedBeforeItsCommitLandsIsMarkedAgain(Nodes nodes) {
    FaultyNode slow = nodes.startFaulty(Tagyard.Builder::withoutBackgroundWork);
    slow.tenant().apply(deal(1), Apply.tags("a")).join();
    HeldCommit held = slow.store().holdNextCommit();
    Clock ahead = Clock.fixed(TestClock.START.plusSeconds(120), ZoneOffset.UTC);
    var applied = slow.tenant().apply(deal(2), Apply.tags("a").activeFor(Duration.ofSeconds(60)));
    held.arrival().join();
    Tagyard scheduler = nodes.start(builder -> builder.clock(ahead));
    Store store = nodes.openStore();
    eventually(() -> store.repository().due(ahead.instant(), 10), List::isEmpty);
    nodes.stop(scheduler);

    assertThat(held.release().join())
        .as("the scheduler fenced it off")
        .isEqualTo(CommitOutcome.CONFLICT);
    applied.join();
    assertThat(store.repository().due(ahead.instant().plusSeconds(60), 10).join())
        .extracting(DueHint::task)
        .contains("transitions");
  }
}
