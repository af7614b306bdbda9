package dev.tagyard.contract.behaviour;

import static dev.tagyard.contract.behaviour.Fixtures.CAR;
import static dev.tagyard.contract.behaviour.Fixtures.DEAL;
import static dev.tagyard.contract.behaviour.Fixtures.OTHER_DEAL;
import static dev.tagyard.contract.behaviour.Fixtures.apply;
import static dev.tagyard.contract.behaviour.Fixtures.day;
import static dev.tagyard.contract.behaviour.Fixtures.days;
import static dev.tagyard.contract.behaviour.Fixtures.events;
import static dev.tagyard.contract.behaviour.Fixtures.json;
import static dev.tagyard.contract.behaviour.Fixtures.patch;
import static dev.tagyard.contract.behaviour.Fixtures.save;
import static dev.tagyard.contract.behaviour.Fixtures.story;
import static dev.tagyard.contract.behaviour.Fixtures.tagging;
import static dev.tagyard.contract.behaviour.Fixtures.tagsOfDeal;
import static dev.tagyard.contract.engine.Outcomes.awaitSystemJob;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.api.TenantApi;
import dev.tagyard.contract.engine.NodeContract;
import dev.tagyard.contract.engine.Nodes;
import dev.tagyard.contract.engine.TestClock;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.entity.EntityTypes;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.rule.Action;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.domain.rule.Trigger;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.Cause;
import dev.tagyard.domain.tagging.Entity;
import dev.tagyard.domain.tagging.Remove;
import dev.tagyard.engine.event.FeedEvent;
import java.util.List;
import org.junit.jupiter.api.Test;

/** When rules fire, and what they do. */
public interface RuleContract extends NodeContract {
  @Test
  default void aConditionTagsEntitiesOfItsTypesForAsLongAsItHolds(TenantApi acme) {
    save(
        acme,
        Rule.when("big", "state.amount >= 50000 && state.stage != 'lost'", Action.apply("big-deal"))
            .entityTypes(EntityTypes.of("deal")));

    assertThat(patch(acme, "{'amount':50000}")).as("with a field missing").isEmpty();
    assertThat(patch(acme, "{'stage':'new'}")).containsExactly("big-deal");
    assertThat(tagging(acme).tagger().id()).isEqualTo("rule:big");
    assertThat(patch(acme, "{'stage':'lost'}")).isEmpty();
    assertThat(acme.putState(CAR, json("{'amount':50000,'stage':'new'}")).join().tags()).isEmpty();
  }

  @Test
  default void aQuoteGoesStaleUnlessItMovesOnFirst(TenantApi acme, TestClock clock) {
    save(
        acme,
        Rule.when(
            "stale", "state.stage == 'quoted'", Action.apply("stale").activateAfter(days(14))));
    acme.putState(OTHER_DEAL, json("{'stage':'quoted'}")).join();
    patch(acme, "{'stage':'quoted'}");

    clock.set(day(13));
    acme.patchState(OTHER_DEAL, json("{'stage':'won'}")).join();
    assertThat(patch(acme, "{'note':'restarts nothing'}")).isEmpty();
    clock.set(day(14));

    assertThat(acme.lookup(List.of(DEAL, OTHER_DEAL)).join())
        .map(Entity::tagNames)
        .containsExactly(List.of("stale"), List.of());
  }

  @Test
  default void aLeadCoolsFromTheInstantThatItExpiresAndForNoOtherCause(
      TenantApi acme, TestClock clock) {
    save(
        acme,
        Rule.on(
            "cool",
            Trigger.lost("hot-lead", Cause.SCHEDULE),
            Action.apply("warm-lead").activeFor(days(30))));
    apply(acme, "hot-lead");
    assertThat(acme.remove(DEAL, Remove.tags("hot-lead")).join().tags()).isEmpty();

    acme.apply(DEAL, Apply.tags("hot-lead").activeFor(days(7))).join();
    clock.set(day(20));

    assertThat(tagsOfDeal(acme)).containsExactly("warm-lead");
    assertThat(tagging(acme).schedule().endsAt()).isEqualTo(day(37));
  }

  @Test
  default void eachChangeOfAFieldRestartsTheSchedule(TenantApi acme, TestClock clock) {
    save(
        acme,
        Rule.on(
            "quiet",
            Trigger.changed("lastContactAt"),
            Action.apply("gone-quiet").activateAfter(days(7))));
    patch(acme, "{'lastContactAt':1}");

    clock.set(day(7));
    assertThat(patch(acme, "{'lastContactAt':1,'other':1}")).containsExactly("gone-quiet");
    assertThat(patch(acme, "{'lastContactAt':2}")).isEmpty();

    assertThat(tagging(acme).schedule().startsAt()).isEqualTo(day(14));
  }

  @Test
  default void aRevertingRuleWithdrawsItsOwnTaggingAndNoOneElses(TenantApi acme) {
    save(acme, Rule.on("is-a", Trigger.gained("suv"), Action.apply("vehicle")).revert(true));
    assertThat(apply(acme, "suv")).containsExactly("suv", "vehicle");
    acme.apply(DEAL, Apply.tags("vehicle").by("ann")).join();

    acme.remove(DEAL, Remove.tags("suv")).join();

    assertThat(tagging(acme).tagger().id()).isEqualTo("ann");
  }

  @Test
  default void aRuleThatDoesNotRevertLeavesItsTag(TenantApi acme) {
    save(acme, Rule.on("a", Trigger.gained("hot"), Action.apply("was-hot")));
    save(acme, Rule.when("b", "state.big", Action.apply("was-big")).revert(false));
    apply(acme, "hot");
    patch(acme, "{'big':true}");

    acme.remove(DEAL, Remove.tags("hot")).join();

    assertThat(patch(acme, "{'big':false}")).containsExactly("was-big", "was-hot");
  }

  @Test
  default void aRuleRemovesEveryTaggersTagging(TenantApi acme) {
    save(acme, Rule.on("sold", Trigger.gained("sold"), Action.remove("in-stock")));
    acme.apply(DEAL, Apply.tags("in-stock").by("ann")).join();
    acme.apply(DEAL, Apply.tags("in-stock").by("bob")).join();

    assertThat(apply(acme, "sold")).containsExactly("sold");
    assertThat(events(acme, "tagging.removed"))
        .map(FeedEvent::actor)
        .containsOnly(new Actor(Actor.Type.RULE, "sold"));
  }

  @Test
  default void aTriggerWithAConditionFiresOnlyIfThatHoldsAtTheTime(TenantApi acme) {
    save(acme, Rule.on("call", Trigger.gained("hot"), Action.apply("call")).onlyIf("state.big"));

    apply(acme, "hot");
    assertThat(patch(acme, "{'big':true}")).containsExactly("hot");
    acme.remove(DEAL, Remove.tags("hot")).join();

    assertThat(apply(acme, "hot")).containsExactly("call", "hot");
  }

  @Test
  default void aTagThatAPersonTakesOffStaysOffUntilTheConditionTurnsTrueAgain(TenantApi acme) {
    save(acme, Rule.when("big", "state.amount > 5", Action.apply("big")));
    patch(acme, "{'amount':6}");

    acme.remove(DEAL, Remove.tags("big")).join();
    assertThat(patch(acme, "{'amount':7}")).isEmpty();
    patch(acme, "{'amount':1}");

    assertThat(patch(acme, "{'amount':6}")).containsExactly("big");
  }

  @Test
  default void rulesSetEachOtherOffInEitherOrderOfNamesAndALoopEnds(TenantApi acme) {
    save(acme, Rule.on("a", Trigger.lost("x"), Action.apply("x")));
    save(acme, Rule.on("b", Trigger.gained("x"), Action.remove("x")));

    assertThat(apply(acme, "x")).containsExactly("x");

    assertThat(story(acme))
        .containsExactly(
            "applied x request gained", "removed x rule lost", "applied x rule gained");
  }

  @Test
  default void theSystemsRulesRunFirstAndThenTheTenantsByName(Nodes nodes, TenantApi acme) {
    connect(nodes.first()).system().tags().create(TagEdit.named("seen")).join();
    awaitSystemJob(
        connect(nodes.first()),
        connect(nodes.first())
            .system()
            .rules()
            .save(Rule.on("z", Trigger.changed("n"), Action.apply("seen"))));
    save(acme, Rule.on("b", Trigger.changed("n"), Action.apply("seen")));
    save(acme, Rule.on("a", Trigger.changed("n"), Action.apply("seen")));

    patch(acme, "{'n':1}");

    assertThat(events(acme, "tagging.applied"))
        .map(event -> event.taggingChange().orElseThrow().tagging().tagger().id())
        .containsExactly("rule:system/z", "rule:a", "rule:b");
  }

  @Test
  default void anActionThatIsRefusedIsSkippedWithAnEvent(TenantApi acme) {
    acme.tags().create(TagEdit.named("old").archived(true)).join();
    save(acme, Rule.on("a", Trigger.gained("hot"), Action.apply("old")));
    save(acme, Rule.on("b", Trigger.gained("hot"), Action.apply("new")));

    assertThat(apply(acme, "hot")).containsExactly("hot", "new");

    assertThat(events(acme, "rule.failed"))
        .map(FeedEvent::json)
        .singleElement()
        .asString()
        .contains("tag-archived");
  }
}
