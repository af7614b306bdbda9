package dev.tagyard.contract.behaviour;

import static dev.tagyard.contract.behaviour.Fixtures.CAR;
import static dev.tagyard.contract.behaviour.Fixtures.DEAL;
import static dev.tagyard.contract.behaviour.Fixtures.OTHER_DEAL;
import static dev.tagyard.contract.behaviour.Fixtures.apply;
import static dev.tagyard.contract.behaviour.Fixtures.day;
import static dev.tagyard.contract.behaviour.Fixtures.events;
import static dev.tagyard.contract.behaviour.Fixtures.json;
import static dev.tagyard.contract.behaviour.Fixtures.patch;
import static dev.tagyard.contract.behaviour.Fixtures.save;
import static dev.tagyard.contract.behaviour.Fixtures.tagsOfDeal;
import static dev.tagyard.contract.engine.Outcomes.assertRefused;
import static dev.tagyard.contract.engine.Outcomes.awaitJob;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.api.TenantApi;
import dev.tagyard.contract.engine.NodeContract;
import dev.tagyard.contract.engine.Nodes;
import dev.tagyard.contract.engine.TestClock;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.catalog.CustomTags;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.catalog.TenantPolicy;
import dev.tagyard.domain.entity.EntityTypes;
import dev.tagyard.domain.rule.Action;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.domain.rule.Trigger;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.Entity;
import dev.tagyard.domain.tagging.IfMatch;
import dev.tagyard.engine.event.FeedEvent;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Saving, replacing and deleting rules. */
public interface RuleChangeContract extends NodeContract {
  @Test
  default void aRuleCreatesItsTagsFollowsTheirRenamesAndKeepsThemFromGoing(TenantApi acme) {
    save(acme, Rule.on("is-a", Trigger.gained("SUV"), Action.apply("Vehicle")));
    acme.tags().update("vehicle", TagEdit.named("motor").aliases(List.of())).join();

    assertThat(acme.rules().get("is-a").join().tags()).containsExactly("suv", "motor");
    assertThat(apply(acme, "suv")).containsExactly("motor", "suv");
    assertRefused(Code.TAG_IN_USE, acme.tags().delete("suv"));
    assertRefused(Code.TAG_IN_USE, acme.tags().merge("motor", "suv"));
  }

  @Test
  default void aRuleThatIsRefusedIsNotSaved(TenantApi acme) {
    acme.setPolicy(TenantPolicy.DEFAULT.customTags(CustomTags.DECLARED)).join();

    Refusal malformed =
        assertRefused(
            Code.INVALID_RULE,
            acme.rules().save(Rule.when("a", "state.a >> 1", Action.apply("x"))));
    assertRefused(
        Code.UNKNOWN_TAG, acme.rules().save(Rule.when("a", "state.a > 1", Action.apply("x"))));

    assertThat(malformed.position()).isPresent();
    assertThat(acme.rules().list().join()).isEmpty();
    assertRefused(Code.NOT_FOUND, acme.rules().delete("a"));
  }

  @Test
  default void aConditionIsRunOverExistingEntitiesThatHaveAState(TenantApi acme) {
    patch(acme, "{'amount':1}");
    acme.apply(CAR, Apply.tags("red")).join();

    save(acme, Rule.when("unowned", "!has(state.owner)", Action.apply("unowned")));

    assertThat(acme.lookup(List.of(DEAL, CAR)).join())
        .map(Entity::tagNames)
        .containsExactly(List.of("unowned"), List.of("red"));
  }

  @Test
  default void ofRulesWithATriggerOnlyAnImplicationIsRunOverExistingEntities(TenantApi acme) {
    apply(acme, "suv");

    save(acme, Rule.on("greet", Trigger.gained("suv"), Action.apply("new")));
    save(acme, Rule.on("is-a", Trigger.gained("suv"), Action.apply("vehicle")).revert(true));

    assertThat(tagsOfDeal(acme)).containsExactly("suv", "vehicle");
  }

  @Test
  default void replacingOrDeletingARevertingRuleWithdrawsWhatItNoLongerStandsFor(TenantApi acme) {
    patch(acme, "{'amount':10}");
    acme.putState(OTHER_DEAL, json("{'amount':20}")).join();
    save(acme, Rule.when("big", "state.amount > 5", Action.apply("big")));

    save(acme, Rule.when("big", "state.amount > 15", Action.apply("big")));
    assertThat(acme.lookup(List.of(DEAL, OTHER_DEAL)).join())
        .map(Entity::tagNames)
        .containsExactly(List.of(), List.of("big"));

    awaitJob(acme, acme.rules().delete("big"));
    assertThat(acme.entity(OTHER_DEAL).join().tags()).isEmpty();
    assertThat(events(acme, "rule.*"))
        .map(FeedEvent::type)
        .containsExactly("rule.saved", "rule.saved", "rule.deleted");
  }

  @Test
  default void anEndThatHasPassedUnreadMeetsTheRulesOfItsTime(Nodes nodes, TestClock clock) {
    TenantApi acme = connect(nodes.startQuiet()).tenant(Nodes.TENANT);
    acme.rules().save(Rule.on("old", Trigger.lost("a"), Action.apply("by-old"))).join();
    acme.apply(DEAL, Apply.tags("a").endsAt(day(1))).join();
    acme.apply(DEAL, Apply.tags("b").endsAt(day(3))).join();

    clock.set(day(2));
    acme.rules().delete("old").join();
    clock.set(day(4));
    acme.rules().save(Rule.on("new", Trigger.lost("b"), Action.apply("by-new"))).join();

    assertThat(tagsOfDeal(acme)).containsExactly("by-old");
  }

  @Test
  default void anEndThatHasPassedUnreadMeetsThePolicyOfItsTime(Nodes nodes, TestClock clock) {
    TenantApi acme = connect(nodes.startQuiet()).tenant(Nodes.TENANT);
    acme.rules().save(Rule.on("cool", Trigger.lost("hot"), Action.apply("warm"))).join();
    acme.apply(DEAL, Apply.tags("hot").endsAt(day(1))).join();

    clock.set(day(2));
    acme.setPolicy(TenantPolicy.DEFAULT.customTags(CustomTags.NONE)).join();

    assertThat(tagsOfDeal(acme)).containsExactly("warm");
  }

  @Test
  default void anImplicationThatWouldCloseACycleIsRefusedByName(TenantApi acme) {
    save(acme, implication("a", "b"));
    save(acme, implication("b", "c"));

    assertThat(assertRefused(Code.INVALID_RULE, acme.rules().save(implication("c", "a"))).detail())
        .contains("c -> a -> b -> c (rules 'c-a', 'a-b', 'b-c')");
    assertRefused(Code.INVALID_RULE, acme.rules().save(implication("a", "a")));
    save(acme, implication("c", "a").revert(false));
  }

  @Test
  default void implicationsMakeACycleOnlyOnATypeThatTheyAllRunOn(TenantApi acme) {
    save(acme, implication("a", "b").entityTypes(EntityTypes.of("deal", "car")));
    save(acme, implication("b", "c").entityTypes(EntityTypes.of("deal", "lead")));

    save(acme, implication("c", "a").entityTypes(EntityTypes.of("car", "lead")));

    assertRefused(Code.INVALID_RULE, acme.rules().save(implication("c", "a")));
  }

  @Test
  default void ofTwoNodesThatChangeOneVersionOfASettingOnlyOneSucceeds(
      Nodes nodes, TenantApi acme) {
    TenantApi other = connect(nodes.second()).tenant(Nodes.TENANT);
    Rule<String> rule = Rule.when("r", "state.a", Action.apply("x"));

    assertOneWins(
        acme.rules().save(rule, IfMatch.ABSENT), other.rules().save(rule, IfMatch.ABSENT));
    IfMatch saved = IfMatch.version(acme.rules().get("r").join().version());
    assertOneWins(
        acme.rules().save(rule.onlyIf("state.b"), saved),
        other.rules().save(rule.onlyIf("state.c"), saved));
    assertRefused(Code.PRECONDITION_FAILED, acme.rules().delete("r", saved));

    IfMatch policy = IfMatch.version(acme.policy().join().version());
    assertOneWins(
        acme.setPolicy(TenantPolicy.DEFAULT.maxTags(5), policy),
        other.setPolicy(TenantPolicy.DEFAULT.maxTags(6), policy));

    IfMatch tag = IfMatch.version(acme.tags().get("x").join().tag().version());
    apply(acme, "x");
    assertOneWins(
        acme.tags().update("x", TagEdit.named("y"), tag),
        other.tags().update("x", TagEdit.named("z"), tag));
  }

  private static void assertOneWins(CompletableFuture<?> first, CompletableFuture<?> second) {
    boolean firstWon = first.handle((result, failure) -> failure == null).join();
    assertRefused(Code.PRECONDITION_FAILED, firstWon ? second : first);
    assertThat((firstWon ? first : second).join()).isNotNull();
  }

  private static Rule<String> implication(String from, String to) {
    return Rule.on(from + "-" + to, Trigger.gained(from), Action.apply(to)).revert(true);
  }
}
