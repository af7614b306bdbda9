package dev.tagyard.domain.decision;

import static dev.tagyard.domain.decision.World.ANN;
import static dev.tagyard.domain.decision.World.DEAL;
import static dev.tagyard.domain.decision.World.START;
import static dev.tagyard.domain.decision.World.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.catalog.CustomTags;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.catalog.TenantPolicy;
import dev.tagyard.domain.entity.EntityTypes;
import dev.tagyard.domain.schedule.OnEnd;
import dev.tagyard.domain.schedule.Schedule;
import dev.tagyard.domain.schedule.Span;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Forget;
import dev.tagyard.domain.tagging.ImportRow;
import dev.tagyard.domain.tagging.PutState;
import dev.tagyard.domain.tagging.Remove;
import dev.tagyard.domain.tagging.Replace;
import java.time.Duration;
import java.time.Period;
import java.util.List;
import org.junit.jupiter.api.Test;

class ApplyDecisionTest {
  private final World world = new World();

  @Test
  void anUnknownNameIsCreatedOnceWithItsFirstSpelling() {
    assertThat(world.write(Apply.tags(" Hot Lead ", "HOT LEAD")))
        .containsExactly("tag.created", "applied hot-lead by ann for request gained");
    assertThat(world.tag("hot-lead").label()).isEqualTo("Hot Lead");
  }

  @Test
  void onlyTheFirstAndLastTaggerHaveAnEffect() {
    world.write(Apply.tags("a"));
    assertThat(world.write(Apply.tags("a").by("bob")))
        .containsExactly("applied a by bob for request");
    assertThat(world.write(Remove.tags("a", "ghost")))
        .containsExactly("removed a by ann for request", "removed a by bob for request lost");
  }

  @Test
  void aBareRepeatChangesNothingAndOneWithASpanRenews() {
    world.create(TagEdit.named("a").activeFor(Span.parse("P1D")));
    world.write(Apply.tags("a").metadata(JsonText.of("why=1")));
    world.pass(Duration.ofHours(1));
    assertThat(world.write(Apply.tags("a"))).isEmpty();
    assertThat(world.write(Apply.tags("a").activeFor(Period.ofDays(1))))
        .containsExactly("updated a by ann for request");
    assertThat(world.only().schedule().endsAt()).isEqualTo(START.plus(Duration.ofHours(25)));
    assertThat(world.only().appliedAt()).isEqualTo(START);
    assertThat(world.only().metadata().text()).isEqualTo("why=1");
  }

  @Test
  void anEndedTaggingStartsAfresh() {
    world.write(Apply.tags("a").activeFor(Duration.ofHours(1)).onEnd(OnEnd.KEEP));
    world.pass(Duration.ofHours(2));
    assertThat(world.write(Apply.tags("a"))).containsExactly("applied a by ann for request gained");
    assertThat(world.only().schedule()).isEqualTo(Schedule.ALWAYS);
    assertThat(world.only().appliedAt()).isEqualTo(world.now);
  }

  @Test
  void onlyAnImportMayKeepWhatHasEndedAndRepeatingItChangesNothing() {
    Apply ended = Apply.tags("a").endsAt(START).onEnd(OnEnd.KEEP);
    assertRefused(Code.INVALID_SCHEDULE, () -> world.write(ended));
    assertRefused(Code.INVALID_SCHEDULE, () -> importRow(ended.onEnd(OnEnd.REMOVE)));
    assertThat(importRow(ended)).containsExactly("tag.created", "applied a by ann for import");
    world.pass(Duration.ofHours(1));
    assertThat(importRow(ended)).isEmpty();
  }

  @Test
  void replacingSparesOtherTaggers() {
    world.write(Apply.tags("a", "b"));
    world.write(Apply.tags("a").by("bob"));
    assertThat(world.write(new Replace(Apply.tags("b"))))
        .containsExactly("removed a by ann for request");
  }

  @Test
  void aGroupKeepsItsLatestActiveTagAndSparesPendingOnes() {
    world.create(TagEdit.named("hot").group("heat"), TagEdit.named("warm").group("heat"));
    world.write(Apply.tags("hot").by("bob"));
    world.write(Apply.tags("hot").by("cy").activateAfter(Period.ofDays(1)));
    assertThat(world.write(Apply.tags("warm")))
        .containsExactly(
            "removed hot by bob for group lost", "applied warm by ann for request gained");
    assertThat(world.pass(Duration.ofDays(1)))
        .containsExactly(
            "removed warm by ann for group lost", "activated hot by cy for schedule gained");
    assertRefused(Code.GROUP_CONFLICT, () -> world.write(Apply.tags("hot", "warm")));
  }

  @Test
  void aFullEntityCanStillSwapATag() {
    world.policy = world.policy.maxTagsPerEntity(1).maxTaggingsPerEntity(2);
    world.create(TagEdit.named("hot").group("heat"), TagEdit.named("warm").group("heat"));
    world.write(Apply.tags("hot"));
    assertRefused(Code.LIMIT_EXCEEDED, () -> world.write(Apply.tags("other")));
    world.write(Apply.tags("warm"));
    world.write(new Replace(Apply.tags("other")));
    world.write(Apply.tags("other").by("bob"));
    assertRefused(Code.LIMIT_EXCEEDED, () -> world.write(Apply.tags("other").by("cy")));
    assertThat(world.has()).containsExactly("other");
  }

  @Test
  void anArchivedTagKeepsItsTaggingsAndTakesNoNewOnes() {
    world.write(Apply.tags("a"));
    world.edit("a", TagEdit.NONE.archived(true));
    assertThat(world.write(new Replace(Apply.tags("a")))).isEmpty();
    assertRefused(Code.TAG_ARCHIVED, () -> world.write(Apply.tags("a").by("bob")));
  }

  @Test
  void thePolicySaysWhichTagsAndTypesMayBeUsed() {
    world.create(TagEdit.named("a"), TagEdit.named("car").entityTypes(EntityTypes.of("vehicle")));
    assertRefused(Code.ENTITY_TYPE_NOT_ALLOWED, () -> world.write(Apply.tags("car")));
    world.policy = TenantPolicy.DEFAULT.maxTags(2);
    assertRefused(Code.LIMIT_EXCEEDED, () -> world.write(Apply.tags("new")));
    world.policy = TenantPolicy.DEFAULT.customTags(CustomTags.DECLARED);
    assertRefused(Code.UNKNOWN_TAG, () -> world.write(Apply.tags("new")));
    world.policy = TenantPolicy.DEFAULT.customTags(CustomTags.NONE);
    assertRefused(Code.CUSTOM_TAGS_DISABLED, () -> world.write(Apply.tags("a")));
    world.policy = TenantPolicy.DEFAULT.entityTypes(EntityTypes.of("vehicle"));
    assertRefused(
        Code.ENTITY_TYPE_NOT_ALLOWED, () -> world.write(new PutState(JsonText.of("a=1"))));
  }

  @Test
  void forgettingAnEntityLeavesNothingOfIt() {
    world.write(Apply.tags("a"));
    assertThat(world.write(new Forget()))
        .containsExactly("removed a by ann for entity-deleted lost", "entity.deleted");
    assertThat(world.entity(DEAL)).isEqualTo(EntitySummary.unknown(DEAL));
    assertThat(world.write(new Forget())).isEmpty();
  }

  @Test
  void laterDecisionsInADraftSeeEarlierOnesButNotThoseRolledBack() {
    List<String> events =
        world.commit(
            draft -> {
              EntityDecisions.decide(draft, DEAL, Apply.tags("a"), ANN);
              int savepoint = draft.savepoint();
              EntityDecisions.decide(draft, DEAL, new Replace(Apply.tags("b")), ANN);
              draft.rollBackTo(savepoint);
              EntityDecisions.decide(draft, DEAL, Remove.tags("a", "b"), ANN);
            });
    assertThat(events)
        .containsExactly(
            "tag.created",
            "applied a by ann for request gained",
            "removed a by ann for request lost");
    assertThat(world.tags).hasSize(1);
    assertThat(world.taggings).isEmpty();
  }

  private List<String> importRow(Apply apply) {
    return world.commit(
        draft ->
            EntityDecisions.importRow(
                draft, new ImportRow(DEAL, apply, null), ANN, EntityDecisions.Rules.FIRE));
  }
}
