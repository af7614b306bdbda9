package dev.tagyard.domain.decision;

import static dev.tagyard.domain.decision.MemoryRecords.ANN;
import static dev.tagyard.domain.decision.MemoryRecords.DEAL;
import static dev.tagyard.domain.decision.MemoryRecords.START;
import static dev.tagyard.domain.decision.MemoryRecords.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.entity.EntityTypes;
import dev.tagyard.domain.rule.Action;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.domain.rule.Trigger;
import dev.tagyard.domain.tagging.Apply;
import java.time.Duration;
import java.time.Period;
import java.util.List;
import org.junit.jupiter.api.Test;

class TagDecisionsTest {
  private final MemoryRecords records = new MemoryRecords();

  @Test
  void aRenameKeepsTheOldNameAndRenamingToAnAliasSwapsThem() {
    records.create(TagEdit.labelled("Prospect"));
    records.edit("prospect", TagEdit.named("Lead"));
    assertThat(records.tag("prospect").names())
        .containsExactly(TagName.of("lead"), TagName.of("prospect"));
    assertThat(records.tag("lead").label()).isEqualTo("Prospect");
    assertThat(records.edit("lead", TagEdit.named("LEAD"))).isEmpty();
    records.edit("lead", TagEdit.named("prospect"));
    assertThat(records.tag("lead").names())
        .containsExactly(TagName.of("prospect"), TagName.of("lead"));
  }

  @Test
  void namesAndAliasesShareOneNamespace() {
    records.create(TagEdit.named("a").aliases(List.of("alpha")), TagEdit.named("b"));
    assertRefused(Code.NAME_TAKEN, () -> records.create(TagEdit.labelled("Alpha")));
    assertRefused(Code.NAME_TAKEN, () -> records.edit("b", TagEdit.NONE.aliases(List.of("A"))));
  }

  @Test
  void typesCannotBeNarrowedPastEvenAPendingTagging() {
    records.write(Apply.tags("a").activateAfter(Period.ofDays(1)));
    assertRefused(
        Code.TAG_IN_USE,
        () -> records.edit("a", TagEdit.NONE.entityTypes(EntityTypes.of("vehicle"))));
    assertThat(records.edit("a", TagEdit.NONE.entityTypes(EntityTypes.of("deal"))))
        .containsExactly("tag.updated");
  }

  @Test
  void aTagThatARuleNamesCannotBeRetired() {
    records.save(Rule.on("r", Trigger.gained("a"), Action.apply("b")));
    assertRefused(Code.TAG_IN_USE, () -> delete("a"));
    assertRefused(Code.TAG_IN_USE, () -> merge("b", "a"));
  }

  @Test
  void aTagThatIsBeingDeletedCannotBeRestored() {
    records.create(TagEdit.named("a"));
    delete("a");
    assertRefused(Code.TAG_ARCHIVED, () -> records.edit("a", TagEdit.NONE.archived(false)));
  }

  @Test
  void aMergeNeedsAnotherTagThatAllowsTheTypesInUse() {
    records.write(Apply.tags("a"));
    records.create(TagEdit.named("car").entityTypes(EntityTypes.of("vehicle")));
    assertRefused(Code.INVALID_MERGE, () -> merge("a", "A"));
    assertRefused(Code.INVALID_MERGE, () -> merge("a", "car"));
    assertRefused(Code.UNKNOWN_TAG, () -> merge("a", "ghost"));
    assertRefused(Code.NOT_FOUND, () -> merge("ghost", "a"));
  }

  @Test
  void aMergeUpdatesTheTargetsTaggingOnlyIfJoiningChangesIt() {
    records.write(Apply.tags("from", "to"));
    records.write(Apply.tags("from").by("bob"));
    records.write(Apply.tags("to").by("bob").activateAfter(Period.ofDays(1)));
    TagId source = records.tag("from").id();
    merge("from", "to");
    assertThat(records.commit(draft -> EntityDecisions.retire(draft, DEAL, source, ANN)))
        .containsExactly(
            "removed from by ann for merge",
            "removed from by bob for merge lost",
            "updated to by bob for merge");
    assertThat(records.commit(draft -> Retirement.finish(draft, source, ANN)))
        .containsExactly("tag.merged", "tag.updated");
    assertThat(records.tag("from").name()).isEqualTo(TagName.of("to"));
  }

  @Test
  void aWriteDuringAMergeSeesItAsDone() {
    records.write(Apply.tags("from").activeFor(Period.ofDays(1)));
    records.create(TagEdit.named("to"));
    merge("from", "to");
    records.write(Apply.tags("from"));
    assertThat(records.has()).containsExactly("to");
    assertThat(records.only().schedule().endsAt()).isEqualTo(START.plus(Duration.ofDays(1)));
  }

  private void delete(String tag) {
    records.commit(draft -> Retirement.beginDeleting(draft, TagName.of(tag), ANN));
  }

  private void merge(String tag, String into) {
    records.commit(draft -> Retirement.beginMerging(draft, TagName.of(tag), TagName.of(into), ANN));
  }
}
