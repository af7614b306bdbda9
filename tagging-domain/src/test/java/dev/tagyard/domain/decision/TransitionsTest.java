package dev.tagyard.domain.decision;

import static dev.tagyard.domain.decision.MemoryRecords.DEAL;
import static dev.tagyard.domain.decision.MemoryRecords.START;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.domain.event.Event;
import dev.tagyard.domain.event.EventType;
import dev.tagyard.domain.rule.Action;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.domain.rule.Trigger;
import dev.tagyard.domain.schedule.OnEnd;
import dev.tagyard.domain.tagging.Apply;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class TransitionsTest {
  private static final Duration HOUR = Duration.ofHours(1);

  private final MemoryRecords records = new MemoryRecords();

  @Test
  void aStartAndAnEndThatBothPassedAreDatedAsScheduled() {
    records.write(Apply.tags("a").activateAfter(HOUR).activeFor(HOUR));
    records.events.clear();
    assertThat(records.pass(Duration.ofDays(1)))
        .containsExactly(
            "activated a by ann for schedule gained", "expired a by ann for schedule lost");
    assertThat(records.events)
        .extracting(Event::time)
        .containsExactly(START.plus(HOUR), START.plus(HOUR).plus(HOUR));
    assertThat(records.entity(DEAL).dueAt()).isNull();
  }

  @Test
  void atOneInstantEndsComeBeforeStarts() {
    records.write(Apply.tags("a").activateAfter(HOUR));
    records.write(Apply.tags("z").activeFor(HOUR).onEnd(OnEnd.KEEP));
    assertThat(records.pass(HOUR.minusMillis(1))).isEmpty();
    assertThat(records.pass(Duration.ofMillis(1)))
        .containsExactly(
            "deactivated z by ann for schedule lost", "activated a by ann for schedule gained");
  }

  @Test
  void aRuleThatAnExpirySetsOffCountsFromThatInstant() {
    records.save(Rule.on("cool", Trigger.lost("hot"), Action.apply("warm").activeFor(HOUR)));
    records.save(Rule.on("freeze", Trigger.lost("warm"), Action.apply("cold")));
    records.write(Apply.tags("hot").activeFor(HOUR));
    records.pass(Duration.ofDays(9));
    assertThat(records.has()).containsExactly("cold");
    assertThat(records.only().appliedAt()).isEqualTo(START.plus(HOUR).plus(HOUR));
  }

  @Test
  void rulesThatNeverRestAreSettledOverSeveralCommits() {
    records.save(
        Rule.on(
            "again", Trigger.lost("tick"), Action.apply("tick").activeFor(Duration.ofSeconds(1))));
    records.write(Apply.tags("tick").activeFor(Duration.ofSeconds(1)));
    records.now = START.plusSeconds(1_500);
    records.commit(draft -> assertThat(Transitions.settle(draft, DEAL, records.now)).isFalse());
    records.pass(Duration.ZERO);
    assertThat(records.only().schedule().endsAt()).isEqualTo(START.plusSeconds(1_501));
    assertThat(records.events)
        .filteredOn(event -> event.fact().type() == EventType.TAGGING_EXPIRED)
        .hasSize(1_500);
  }

  @Test
  void settlingUpToAnEarlierTimeLeavesTheRestDue() {
    records.write(Apply.tags("a").activeFor(HOUR));
    records.write(Apply.tags("b").activeFor(HOUR.multipliedBy(2)));
    records.now = START.plus(Duration.ofDays(1));
    assertThat(records.commit(draft -> Transitions.settle(draft, DEAL, START.plus(HOUR))))
        .containsExactly("expired a by ann for schedule lost");
    assertThat(records.entity(DEAL).dueAt()).isEqualTo(START.plus(HOUR.multipliedBy(2)));
  }
}
