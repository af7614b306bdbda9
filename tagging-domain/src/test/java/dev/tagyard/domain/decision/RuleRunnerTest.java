package dev.tagyard.domain.decision;

import static dev.tagyard.domain.decision.MemoryRecords.DEAL;
import static dev.tagyard.domain.decision.MemoryRecords.START;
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
  private final MemoryRecords records = new MemoryRecords();

  @Test
  void aConditionFiresWhenItTurnsTrueAndNotWhileItStaysSo() {
    records.save(Rule.when("big", "big=1", Action.apply("big")));
    assertThat(state("big=1"))
        .containsExactly("entity.updated", "applied big by rule:big for rule gained");
    records.write(Remove.tags("big"));
    assertThat(state("big=1 note=1")).containsExactly("entity.updated");
    state("big=0");
    state("big=1");
    assertThat(records.has()).containsExactly("big");
  }

  @Test
  void revertingWithdrawsOnlyTheRulesOwnTaggingPendingOrNot() {
    records.save(
        Rule.when("stale", "quoted=1", Action.apply("stale").activateAfter(Period.ofDays(14))));
    state("quoted=1");
    records.write(Apply.tags("stale"));
    assertThat(state("quoted=0"))
        .containsExactly("entity.updated", "removed stale by rule:stale for rule");
  }

  @Test
  void aFieldThatChangesAgainRestartsTheSchedule() {
    records.save(
        Rule.on(
            "quiet",
            Trigger.changed("contact"),
            Action.apply("quiet").activateAfter(Period.ofDays(7))));
    state("contact=1");
    records.pass(Duration.ofDays(8));
    assertThat(state("contact=1 other=1")).containsExactly("entity.updated");
    assertThat(state("contact=2"))
        .containsExactly("entity.updated", "updated quiet by rule:quiet for rule lost");
    assertThat(records.only().schedule().startsAt()).isEqualTo(START.plus(Duration.ofDays(15)));
  }

  @Test
  void aTriggerHeedsOnlyItsListedCauses() {
    records.save(Rule.on("cool", Trigger.lost("hot", Cause.SCHEDULE), Action.apply("warm")));
    records.write(Apply.tags("hot"));
    records.write(Remove.tags("hot"));
    assertThat(records.has()).isEmpty();
  }

  @Test
  void implicationsChainAndUnwind() {
    records.save(Rule.on("a", Trigger.gained("car"), Action.apply("vehicle")).revert(true));
    records.save(Rule.on("b", Trigger.gained("suv"), Action.apply("car")).revert(true));
    records.write(Apply.tags("suv"));
    assertThat(records.has()).containsExactly("car", "suv", "vehicle");
    records.write(Remove.tags("suv"));
    assertThat(records.has()).isEmpty();
  }

  @Test
  void rulesThatSetEachOtherOffEnd() {
    records.save(Rule.on("off", Trigger.gained("a"), Action.remove("a")));
    records.save(Rule.on("on", Trigger.lost("a"), Action.apply("a")));
    assertThat(records.write(Apply.tags("a")))
        .containsExactly(
            "applied a by ann for request gained",
            "removed a by ann for rule lost",
            "applied a by rule:on for rule gained");
  }

  @Test
  void aRefusedActionIsSkippedWithAnEvent() {
    records.create(TagEdit.named("car").entityTypes(EntityTypes.of("vehicle")));
    records.save(Rule.on("r", Trigger.gained("a"), Action.apply("car")));
    assertThat(records.write(Apply.tags("a")))
        .containsExactly("applied a by ann for request gained", "rule.failed");
  }

  @Test
  void forgettingAnEntityFiresNoRule() {
    records.save(Rule.on("r", Trigger.lost("a"), Action.apply("b")));
    records.write(Apply.tags("a"));
    records.write(new Forget());
    assertThat(records.taggings).isEmpty();
  }

  @Test
  void aReplacedRuleWithdrawsWhatItNoLongerStandsFor() {
    records.save(Rule.when("r", "x=1", Action.apply("old")));
    state("x=1");
    records.save(Rule.when("r", "x=1", Action.apply("new")));
    Consumer<Draft> reconcile =
        draft -> EntityDecisions.reconcile(draft, DEAL, "r", records.tag("old").id());
    assertThat(records.commit(reconcile))
        .containsExactly(
            "removed old by rule:r for rule lost", "applied new by rule:r for rule gained");
    assertThat(records.commit(reconcile)).isEmpty();
  }

  private List<String> state(String text) {
    return records.write(new PutState(JsonText.of(text)));
  }
}
