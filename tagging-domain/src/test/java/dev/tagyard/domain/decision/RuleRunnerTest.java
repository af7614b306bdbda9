package dev.tagyard.domain.decision;

import static dev.tagyard.domain.decision.World.DEAL;
import static dev.tagyard.domain.decision.World.START;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.entity.EntityTypes;
import dev.tagyard.domain.rule.Action;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.domain.rule.Trigger;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.Cause;
import dev.tagyard.domain.tagging.Forget;
import dev.tagyard.domain.tagging.PutState;
import dev.tagyard.domain.tagging.Remove;
import java.time.Duration;
import java.time.Period;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class RuleRunnerTest {
  private final World world = new World();

  @Test
  void aConditionFiresWhenItTurnsTrueAndNotWhileItStaysSo() {
    world.save(Rule.when("big", "big=1", Action.apply("big")));
    assertThat(state("big=1"))
        .containsExactly("entity.updated", "applied big by rule:big for rule gained");
    world.write(Remove.tags("big"));
    assertThat(state("big=1 note=1")).containsExactly("entity.updated");
    state("big=0");
    state("big=1");
    assertThat(world.has()).containsExactly("big");
  }

  @Test
  void revertingWithdrawsOnlyTheRulesOwnTaggingPendingOrNot() {
    world.save(
        Rule.when("stale", "quoted=1", Action.apply("stale").activateAfter(Period.ofDays(14))));
    state("quoted=1");
    world.write(Apply.tags("stale"));
    assertThat(state("quoted=0"))
        .containsExactly("entity.updated", "removed stale by rule:stale for rule");
  }

  @Test
  void aFieldThatChangesAgainRestartsTheSchedule() {
    world.save(
        Rule.on(
            "quiet",
            Trigger.changed("contact"),
            Action.apply("quiet").activateAfter(Period.ofDays(7))));
    state("contact=1");
    world.pass(Duration.ofDays(8));
    assertThat(state("contact=1 other=1")).containsExactly("entity.updated");
    assertThat(state("contact=2"))
        .containsExactly("entity.updated", "updated quiet by rule:quiet for rule lost");
    assertThat(world.only().schedule().startsAt()).isEqualTo(START.plus(Duration.ofDays(15)));
  }

  @Test
  void aTriggerHeedsOnlyItsListedCauses() {
    world.save(Rule.on("cool", Trigger.lost("hot", Cause.SCHEDULE), Action.apply("warm")));
    world.write(Apply.tags("hot"));
    world.write(Remove.tags("hot"));
    assertThat(world.has()).isEmpty();
  }

  @Test
  void implicationsChainAndUnwind() {
    world.save(Rule.on("a", Trigger.gained("car"), Action.apply("vehicle")).revert(true));
    world.save(Rule.on("b", Trigger.gained("suv"), Action.apply("car")).revert(true));
    world.write(Apply.tags("suv"));
    assertThat(world.has()).containsExactly("car", "suv", "vehicle");
    world.write(Remove.tags("suv"));
    assertThat(world.has()).isEmpty();
  }

  @Test
  void rulesThatSetEachOtherOffEnd() {
    world.save(Rule.on("off", Trigger.gained("a"), Action.remove("a")));
    world.save(Rule.on("on", Trigger.lost("a"), Action.apply("a")));
    assertThat(world.write(Apply.tags("a")))
        .containsExactly(
            "applied a by ann for request gained",
            "removed a by ann for rule lost",
            "applied a by rule:on for rule gained");
  }

  @Test
  void aRefusedActionIsSkippedWithAnEvent() {
    world.create(TagEdit.named("car").entityTypes(EntityTypes.of("vehicle")));
    world.save(Rule.on("r", Trigger.gained("a"), Action.apply("car")));
    assertThat(world.write(Apply.tags("a")))
        .containsExactly("applied a by ann for request gained", "rule.failed");
  }

  @Test
  void forgettingAnEntityFiresNoRule() {
    world.save(Rule.on("r", Trigger.lost("a"), Action.apply("b")));
    world.write(Apply.tags("a"));
    world.write(new Forget());
    assertThat(world.taggings).isEmpty();
  }

  @Test
  void aReplacedRuleWithdrawsWhatItNoLongerStandsFor() {
    world.save(Rule.when("r", "x=1", Action.apply("old")));
    state("x=1");
    world.save(Rule.when("r", "x=1", Action.apply("new")));
    Consumer<Draft> reconcile =
        draft -> EntityDecisions.reconcile(draft, DEAL, "r", world.tag("old").id());
    assertThat(world.commit(reconcile))
        .containsExactly(
            "removed old by rule:r for rule lost", "applied new by rule:r for rule gained");
    assertThat(world.commit(reconcile)).isEmpty();
  }

  private List<String> state(String text) {
    return world.write(new PutState(JsonText.of(text)));
  }
}
