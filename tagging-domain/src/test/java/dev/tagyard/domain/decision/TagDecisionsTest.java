package dev.tagyard.domain.decision;

import static dev.tagyard.domain.decision.World.ANN;
import static dev.tagyard.domain.decision.World.DEAL;
import static dev.tagyard.domain.decision.World.START;
import static dev.tagyard.domain.decision.World.assertRefused;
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
  private final World world = new World();

  @Test
  void aRenameKeepsTheOldNameAndRenamingToAnAliasSwapsThem() {
    world.create(TagEdit.labelled("Prospect"));
    world.edit("prospect", TagEdit.named("Lead"));
    assertThat(world.tag("prospect").names())
        .containsExactly(TagName.of("lead"), TagName.of("prospect"));
    assertThat(world.tag("lead").label()).isEqualTo("Prospect");
    assertThat(world.edit("lead", TagEdit.named("LEAD"))).isEmpty();
    world.edit("lead", TagEdit.named("prospect"));
    assertThat(world.tag("lead").names())
        .containsExactly(TagName.of("prospect"), TagName.of("lead"));
  }

  @Test
  void namesAndAliasesShareOneNamespace() {
    world.create(TagEdit.named("a").aliases(List.of("alpha")), TagEdit.named("b"));
    assertRefused(Code.NAME_TAKEN, () -> world.create(TagEdit.labelled("Alpha")));
    assertRefused(Code.NAME_TAKEN, () -> world.edit("b", TagEdit.NONE.aliases(List.of("A"))));
  }

  @Test
  void typesCannotBeNarrowedPastEvenAPendingTagging() {
    world.write(Apply.tags("a").activateAfter(Period.ofDays(1)));
    assertRefused(
        Code.TAG_IN_USE,
        () -> world.edit("a", TagEdit.NONE.entityTypes(EntityTypes.of("vehicle"))));
    assertThat(world.edit("a", TagEdit.NONE.entityTypes(EntityTypes.of("deal"))))
        .containsExactly("tag.updated");
  }

  @Test
  void aTagThatARuleNamesCannotBeRetired() {
    world.save(Rule.on("r", Trigger.gained("a"), Action.apply("b")));
    assertRefused(Code.TAG_IN_USE, () -> delete("a"));
    assertRefused(Code.TAG_IN_USE, () -> merge("b", "a"));
  }

  @Test
  void aTagThatIsBeingDeletedCannotBeRestored() {
    world.create(TagEdit.named("a"));
    delete("a");
    assertRefused(Code.TAG_ARCHIVED, () -> world.edit("a", TagEdit.NONE.archived(false)));
  }

  @Test
  void aMergeNeedsAnotherTagThatAllowsTheTypesInUse() {
    world.write(Apply.tags("a"));
    world.create(TagEdit.named("car").entityTypes(EntityTypes.of("vehicle")));
    assertRefused(Code.INVALID_MERGE, () -> merge("a", "A"));
    assertRefused(Code.INVALID_MERGE, () -> merge("a", "car"));
    assertRefused(Code.UNKNOWN_TAG, () -> merge("a", "ghost"));
    assertRefused(Code.NOT_FOUND, () -> merge("ghost", "a"));
  }

  @Test
  void aMergeUpdatesTheTargetsTaggingOnlyIfJoiningChangesIt() {
    world.write(Apply.tags("from", "to"));
    world.write(Apply.tags("from").by("bob"));
    world.write(Apply.tags("to").by("bob").activateAfter(Period.ofDays(1)));
    TagId source = world.tag("from").id();
    merge("from", "to");
    assertThat(world.commit(draft -> EntityDecisions.retire(draft, DEAL, source, ANN)))
        .containsExactly(
            "removed from by ann for merge",
            "removed from by bob for merge lost",
            "updated to by bob for merge");
    assertThat(world.commit(draft -> Retirement.finish(draft, source, ANN)))
        .containsExactly("tag.merged", "tag.updated");
    assertThat(world.tag("from").name()).isEqualTo(TagName.of("to"));
  }

  @Test
  void aWriteDuringAMergeSeesItAsDone() {
    world.write(Apply.tags("from").activeFor(Period.ofDays(1)));
    world.create(TagEdit.named("to"));
    merge("from", "to");
    world.write(Apply.tags("from"));
    assertThat(world.has()).containsExactly("to");
    assertThat(world.only().schedule().endsAt()).isEqualTo(START.plus(Duration.ofDays(1)));
  }

  private void delete(String tag) {
    world.commit(draft -> Retirement.beginDeleting(draft, TagName.of(tag), ANN));
  }

  private void merge(String tag, String into) {
    world.commit(draft -> Retirement.beginMerging(draft, TagName.of(tag), TagName.of(into)));
  }
}
