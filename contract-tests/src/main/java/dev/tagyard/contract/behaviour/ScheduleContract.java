package dev.tagyard.contract.behaviour;

import static dev.tagyard.contract.behaviour.Fixtures.DEAL;
import static dev.tagyard.contract.behaviour.Fixtures.apply;
import static dev.tagyard.contract.behaviour.Fixtures.day;
import static dev.tagyard.contract.behaviour.Fixtures.days;
import static dev.tagyard.contract.behaviour.Fixtures.events;
import static dev.tagyard.contract.behaviour.Fixtures.json;
import static dev.tagyard.contract.behaviour.Fixtures.story;
import static dev.tagyard.contract.behaviour.Fixtures.tagging;
import static dev.tagyard.contract.behaviour.Fixtures.taggings;
import static dev.tagyard.contract.behaviour.Fixtures.tagsOfDeal;
import static dev.tagyard.contract.engine.Outcomes.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.api.TenantApi;
import dev.tagyard.contract.engine.NodeContract;
import dev.tagyard.contract.engine.Nodes;
import dev.tagyard.contract.engine.TestClock;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.schedule.OnEnd;
import dev.tagyard.domain.schedule.Schedule;
import dev.tagyard.domain.schedule.ScheduleRequest;
import dev.tagyard.domain.schedule.Span;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.engine.event.FeedEvent;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;

/** When a tagging starts and ends. */
public interface ScheduleContract extends NodeContract {
  @Test
  default void aTaggingIsActiveFromItsStartUntilJustBeforeItsEndWithNoBackgroundWork(
      Nodes nodes, TestClock clock) {
    TenantApi acme = connect(nodes.startQuiet()).tenant(Nodes.TENANT);
    acme.apply(DEAL, Apply.tags("hot").activateAfter(days(1)).activeFor(days(2))).join();

    clock.set(day(1).minusMillis(1));
    assertThat(tagsOfDeal(acme)).isEmpty();
    clock.set(day(1));
    assertThat(tagsOfDeal(acme)).containsExactly("hot");
    clock.set(day(3).minusMillis(1));
    assertThat(tagsOfDeal(acme)).containsExactly("hot");
    clock.set(day(3));
    assertThat(tagsOfDeal(acme)).isEmpty();

    assertThat(story(acme))
        .containsExactly(
            "applied hot request -", "activated hot schedule gained", "expired hot schedule lost");
  }

  @Test
  default void aKeptTaggingStaysEndedAndStartsAfreshWhenAppliedAgain(
      TenantApi acme, TestClock clock) {
    acme.apply(
            DEAL, Apply.tags("hot").activeFor(days(1)).onEnd(OnEnd.KEEP).metadata(json("{'a':1}")))
        .join();

    clock.set(day(5));
    assertThat(tagging(acme).status()).isEqualTo(Status.ENDED);
    assertThat(events(acme, "tagging.deactivated")).map(FeedEvent::time).containsExactly(day(1));

    assertThat(apply(acme, "hot")).containsExactly("hot");
    Tagging fresh = tagging(acme);
    assertThat(fresh)
        .isEqualTo(
            new Tagging(fresh.key(), Status.ACTIVE, day(5), Schedule.ALWAYS, JsonText.EMPTY));
  }

  @Test
  default void aTagLendsItsDelaysToNewTaggingsUnlessTheRequestSaysNone(TenantApi acme) {
    acme.tags()
        .create(
            TagEdit.named("hot")
                .activateAfter(Span.parse("P1D"))
                .activeFor(Span.parse("P1M"))
                .onEnd(OnEnd.KEEP))
        .join();

    acme.apply(DEAL, Apply.tags("hot").by("ann")).join();
    acme.apply(
            DEAL,
            Apply.tags("hot")
                .by("bob")
                .schedule(ScheduleRequest.NONE.startsAt(null).activeFor(null)))
        .join();

    assertThat(taggings(acme))
        .map(Tagging::schedule)
        .containsExactly(
            new Schedule(day(1), day(32), OnEnd.KEEP), new Schedule(null, null, OnEnd.KEEP));
  }

  @Test
  default void aBareRepeatNeverExtendsAndOneWithALifetimeRenewsFromNow(
      TenantApi acme, TestClock clock) {
    acme.tags().create(TagEdit.named("hot").activeFor(Span.parse("P7D"))).join();
    acme.apply(DEAL, Apply.tags("hot").startsAt(day(-30))).join();
    clock.set(day(3));

    apply(acme, "hot");
    assertThat(tagging(acme).schedule().endsAt()).isEqualTo(day(7));

    acme.apply(DEAL, Apply.tags("hot").activeFor(days(7))).join();
    clock.set(day(8));
    assertThat(tagging(acme).schedule()).isEqualTo(new Schedule(day(-30), day(10), OnEnd.REMOVE));
  }

  @Test
  default void aScheduleNeedsOneFormOfEachAndAnEndAfterBothItsStartAndNow(TenantApi acme) {
    Apply hot = Apply.tags("hot");

    for (Apply invalid :
        List.of(
            hot.startsAt(day(1)).activateAfter(days(1)),
            hot.endsAt(day(1)).activeFor(days(1)),
            hot.startsAt(day(1)).endsAt(day(1)),
            hot.startsAt(day(-1)).endsAt(day(0)),
            hot.activeFor(Duration.ZERO))) {
      assertRefused(Code.INVALID_SCHEDULE, acme.apply(DEAL, invalid));
    }
  }

  @Test
  default void atOneInstantEndsComeBeforeStarts(TenantApi acme, TestClock clock) {
    acme.tags().create(TagEdit.named("cold").group("heat")).join();
    acme.tags().create(TagEdit.named("hot").group("heat")).join();
    acme.apply(DEAL, Apply.tags("cold").startsAt(day(1))).join();
    acme.apply(DEAL, Apply.tags("hot").endsAt(day(1))).join();

    clock.set(day(2));

    assertThat(story(acme)).endsWith("expired hot schedule lost", "activated cold schedule gained");
  }

  @Test
  default void aPendingTagOfAGroupPushesOutTheOthersOnlyWhenItStarts(
      TenantApi acme, TestClock clock) {
    acme.tags().create(TagEdit.named("cold").group("heat").activateAfter(Span.parse("P1D"))).join();
    acme.tags().create(TagEdit.named("hot").group("heat")).join();
    apply(acme, "hot");

    assertThat(apply(acme, "cold")).containsExactly("hot");
    clock.set(day(1));
    assertThat(tagsOfDeal(acme)).containsExactly("cold");
  }

  @Test
  default void monthsCountInTheOffsetOfTheStartThatTheyCountFrom(TenantApi acme) {
    acme.tags().create(TagEdit.named("lent").activeFor(Span.parse("P1M"))).join();
    OffsetDateTime march = OffsetDateTime.parse("2031-03-01T00:00:00+01:00");
    Apply month = Apply.tags("a").activeFor(Period.ofMonths(1));
    acme.apply(DEAL, month.startsAt(march).by("given")).join();
    acme.apply(DEAL, Apply.tags("lent").startsAt(march).by("default")).join();
    acme.apply(DEAL, month.startsAt(march.toInstant()).by("utc")).join();
    acme.apply(
            DEAL, month.startsAt(OffsetDateTime.parse("2020-01-01T00:00:00-12:00")).by("from-now"))
        .join();

    assertThat(Fixtures.taggings(acme))
        .map(it -> it.tagger() + " " + it.schedule().endsAt())
        .containsExactlyInAnyOrder(
            "given 2031-03-31T23:00:00Z",
            "default 2031-03-31T23:00:00Z",
            "utc 2031-03-28T23:00:00Z",
            "from-now " + TestClock.START.atOffset(ZoneOffset.UTC).plusMonths(1).toInstant());
  }
}
