package dev.tagyard.domain.decision;

import static dev.tagyard.domain.decision.World.DEAL;
import static dev.tagyard.domain.decision.World.START;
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

  private final World world = new World();

  @Test
  void aStartAndAnEndThatBothPassedAreDatedAsScheduled() {
    world.write(Apply.tags("a").activateAfter(HOUR).activeFor(HOUR));
    world.events.clear();
    assertThat(world.pass(Duration.ofDays(1)))
        .containsExactly(
            "activated a by ann for schedule gained", "expired a by ann for schedule lost");
    assertThat(world.events)
        .extracting(Event::time)
        .containsExactly(START.plus(HOUR), START.plus(HOUR).plus(HOUR));
    assertThat(world.entity(DEAL).dueAt()).isNull();
  }

  @Test
  void atOneInstantEndsComeBeforeStarts() {
    world.write(Apply.tags("a").activateAfter(HOUR));
    world.write(Apply.tags("z").activeFor(HOUR).onEnd(OnEnd.KEEP));
    assertThat(world.pass(HOUR.minusMillis(1))).isEmpty();
    assertThat(world.pass(Duration.ofMillis(1)))
        .containsExactly(
            "deactivated z by ann for schedule lost", "activated a by ann for schedule gained");
  }

  @Test
  void aRuleThatAnExpirySetsOffCountsFromThatInstant() {
    world.save(Rule.on("cool", Trigger.lost("hot"), Action.apply("warm").activeFor(HOUR)));
    world.save(Rule.on("freeze", Trigger.lost("warm"), Action.apply("cold")));
    world.write(Apply.tags("hot").activeFor(HOUR));
    world.pass(Duration.ofDays(9));
    assertThat(world.has()).containsExactly("cold");
    assertThat(world.only().appliedAt()).isEqualTo(START.plus(HOUR).plus(HOUR));
  }

  @Test
  void rulesThatNeverRestAreSettledOverSeveralCommits() {
    world.save(
        Rule.on(
            "again", Trigger.lost("tick"), Action.apply("tick").activeFor(Duration.ofSeconds(1))));
    world.write(Apply.tags("tick").activeFor(Duration.ofSeconds(1)));
    world.now = START.plusSeconds(1_500);
    world.commit(draft -> assertThat(Transitions.settle(draft, DEAL, world.now)).isFalse());
    world.pass(Duration.ZERO);
    assertThat(world.only().schedule().endsAt()).isEqualTo(START.plusSeconds(1_501));
    assertThat(world.events)
        .filteredOn(event -> event.fact().type() == EventType.TAGGING_EXPIRED)
        .hasSize(1_500);
  }

  @Test
  void settlingUpToAnEarlierTimeLeavesTheRestDue() {
    world.write(Apply.tags("a").activeFor(HOUR));
    world.write(Apply.tags("b").activeFor(HOUR.multipliedBy(2)));
    world.now = START.plus(Duration.ofDays(1));
    assertThat(world.commit(draft -> Transitions.settle(draft, DEAL, START.plus(HOUR))))
        .containsExactly("expired a by ann for schedule lost");
    assertThat(world.entity(DEAL).dueAt()).isEqualTo(START.plus(HOUR.multipliedBy(2)));
  }
}
