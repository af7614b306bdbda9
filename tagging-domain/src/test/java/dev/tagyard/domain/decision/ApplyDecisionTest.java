package dev.tagyard.domain.decision;

import static dev.tagyard.domain.decision.MemoryRecords.ANN;
import static dev.tagyard.domain.decision.MemoryRecords.DEAL;
import static dev.tagyard.domain.decision.MemoryRecords.START;
import static dev.tagyard.domain.decision.MemoryRecords.assertRefused;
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
  private final MemoryRecords records = new MemoryRecords();

  @Test
  void anUnknownNameIsCreatedOnceWithItsFirstSpelling() {
    assertThat(records.write(Apply.tags(" Hot Lead ", "HOT LEAD")))
        .containsExactly("tag.created", "applied hot-lead by ann for request gained");
    assertThat(records.tag("hot-lead").label()).isEqualTo("Hot Lead");
  }

  @Test
  void onlyTheFirstAndLastTaggerHaveAnEffect() {
    records.write(Apply.tags("a"));
    assertThat(records.write(Apply.tags("a").by("bob")))
        .containsExactly("applied a by bob for request");
    assertThat(records.write(Remove.tags("a", "ghost")))
        .containsExactly("removed a by ann for request", "removed a by bob for request lost");
  }

  @Test
  void aBareRepeatChangesNothingAndOneWithASpanRenews() {
    records.create(TagEdit.named("a").activeFor(Span.parse("P1D")));
    records.write(Apply.tags("a").metadata(JsonText.of("why=1")));
    records.pass(Duration.ofHours(1));
    assertThat(records.write(Apply.tags("a"))).isEmpty();
    assertThat(records.write(Apply.tags("a").activeFor(Period.ofDays(1))))
        .containsExactly("updated a by ann for request");
    assertThat(records.only().schedule().endsAt()).isEqualTo(START.plus(Duration.ofHours(25)));
    assertThat(records.only().appliedAt()).isEqualTo(START);
    assertThat(records.only().metadata().text()).isEqualTo("why=1");
  }

  @Test
  void anEndedTaggingStartsAfresh() {
    records.write(Apply.tags("a").activeFor(Duration.ofHours(1)).onEnd(OnEnd.KEEP));
    records.pass(Duration.ofHours(2));
    assertThat(records.write(Apply.tags("a")))
        .containsExactly("applied a by ann for request gained");
    assertThat(records.only().schedule()).isEqualTo(Schedule.ALWAYS);
    assertThat(records.only().appliedAt()).isEqualTo(records.now);
  }

  @Test
  void onlyAnImportMayKeepWhatHasEndedAndRepeatingItChangesNothing() {
    Apply ended = Apply.tags("a").endsAt(START).onEnd(OnEnd.KEEP);
    assertRefused(Code.INVALID_SCHEDULE, () -> records.write(ended));
    assertRefused(Code.INVALID_SCHEDULE, () -> importRow(ended.onEnd(OnEnd.REMOVE)));
    assertThat(importRow(ended)).containsExactly("tag.created", "applied a by ann for import");
    records.pass(Duration.ofHours(1));
    assertThat(importRow(ended)).isEmpty();
  }

  @Test
  void replacingSparesOtherTaggers() {
    records.write(Apply.tags("a", "b"));
    records.write(Apply.tags("a").by("bob"));
    assertThat(records.write(new Replace(Apply.tags("b"))))
        .containsExactly("removed a by ann for request");
  }

  @Test
  void aGroupKeepsItsLatestActiveTagAndSparesPendingOnes() {
    records.create(TagEdit.named("hot").group("heat"), TagEdit.named("warm").group("heat"));
    records.write(Apply.tags("hot").by("bob"));
    records.write(Apply.tags("hot").by("cy").activateAfter(Period.ofDays(1)));
    assertThat(records.write(Apply.tags("warm")))
        .containsExactly(
            "removed hot by bob for group lost", "applied warm by ann for request gained");
    assertThat(records.pass(Duration.ofDays(1)))
        .containsExactly(
            "removed warm by ann for group lost", "activated hot by cy for schedule gained");
    assertRefused(Code.GROUP_CONFLICT, () -> records.write(Apply.tags("hot", "warm")));
  }

  @Test
  void aFullEntityCanStillSwapATag() {
    records.policy = records.policy.maxTagsPerEntity(1).maxTaggingsPerEntity(2);
    records.create(TagEdit.named("hot").group("heat"), TagEdit.named("warm").group("heat"));
    records.write(Apply.tags("hot"));
    assertRefused(Code.LIMIT_EXCEEDED, () -> records.write(Apply.tags("other")));
    records.write(Apply.tags("warm"));
    records.write(new Replace(Apply.tags("other")));
    records.write(Apply.tags("other").by("bob"));
    assertRefused(Code.LIMIT_EXCEEDED, () -> records.write(Apply.tags("other").by("cy")));
    assertThat(records.has()).containsExactly("other");
  }

  @Test
  void anArchivedTagKeepsItsTaggingsAndTakesNoNewOnes() {
    records.write(Apply.tags("a"));
    records.edit("a", TagEdit.NONE.archived(true));
    assertThat(records.write(new Replace(Apply.tags("a")))).isEmpty();
    assertRefused(Code.TAG_ARCHIVED, () -> records.write(Apply.tags("a").by("bob")));
  }

  @Test
  void thePolicySaysWhichTagsAndTypesMayBeUsed() {
    records.create(TagEdit.named("a"), TagEdit.named("car").entityTypes(EntityTypes.of("vehicle")));
    assertRefused(Code.ENTITY_TYPE_NOT_ALLOWED, () -> records.write(Apply.tags("car")));
    records.policy = TenantPolicy.DEFAULT.maxTags(2);
    assertRefused(Code.LIMIT_EXCEEDED, () -> records.write(Apply.tags("new")));
    records.policy = TenantPolicy.DEFAULT.customTags(CustomTags.DECLARED);
    assertRefused(Code.UNKNOWN_TAG, () -> records.write(Apply.tags("new")));
    records.policy = TenantPolicy.DEFAULT.customTags(CustomTags.NONE);
    assertRefused(Code.CUSTOM_TAGS_DISABLED, () -> records.write(Apply.tags("a")));
    records.policy = TenantPolicy.DEFAULT.entityTypes(EntityTypes.of("vehicle"));
    assertRefused(
        Code.ENTITY_TYPE_NOT_ALLOWED, () -> records.write(new PutState(JsonText.of("a=1"))));
  }

  @Test
  void forgettingAnEntityLeavesNothingOfIt() {
    records.write(Apply.tags("a"));
    assertThat(records.write(new Forget()))
        .containsExactly("removed a by ann for entity-deleted lost", "entity.deleted");
    assertThat(records.entity(DEAL)).isEqualTo(EntitySummary.unknown(DEAL));
    assertThat(records.write(new Forget())).isEmpty();
  }

  @Test
  void laterDecisionsInADraftSeeEarlierOnesButNotThoseRolledBack() {
    List<String> events =
        records.commit(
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
    assertThat(records.tags).hasSize(1);
    assertThat(records.taggings).isEmpty();
  }

  private List<String> importRow(Apply apply) {
    return records.commit(
        draft ->
            EntityDecisions.importRow(
                draft, new ImportRow(DEAL, apply, null), ANN, EntityDecisions.Rules.FIRE));
  }
}
