package dev.tagyard.contract.behaviour;

import static dev.tagyard.contract.behaviour.Fixtures.CAR;
import static dev.tagyard.contract.behaviour.Fixtures.DEAL;
import static dev.tagyard.contract.behaviour.Fixtures.OTHER_DEAL;
import static dev.tagyard.contract.behaviour.Fixtures.apply;
import static dev.tagyard.contract.behaviour.Fixtures.chain;
import static dev.tagyard.contract.behaviour.Fixtures.day;
import static dev.tagyard.contract.behaviour.Fixtures.days;
import static dev.tagyard.contract.behaviour.Fixtures.found;
import static dev.tagyard.contract.behaviour.Fixtures.json;
import static dev.tagyard.contract.behaviour.Fixtures.save;
import static dev.tagyard.contract.behaviour.Fixtures.story;
import static dev.tagyard.contract.behaviour.Fixtures.taggings;
import static dev.tagyard.contract.behaviour.Fixtures.tagsOfDeal;
import static dev.tagyard.contract.engine.Outcomes.assertRefused;
import static dev.tagyard.contract.engine.Outcomes.awaitJob;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.api.TenantApi;
import dev.tagyard.contract.engine.NodeContract;
import dev.tagyard.contract.engine.TestClock;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.catalog.CountedTag;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.job.Undo;
import dev.tagyard.domain.rule.Action;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.domain.rule.Trigger;
import dev.tagyard.domain.search.Bulk;
import dev.tagyard.domain.search.Search;
import dev.tagyard.domain.search.TagSearch;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.Remove;
import dev.tagyard.domain.tagging.Tagging;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Taking changes back. */
public interface UndoContract extends NodeContract {
  @Test
  default void anUndoPutsBackWhatWasMadeChangedAndDisplacedAndCanItselfBeUndone(
      TenantApi acme, TestClock clock) {
    acme.tags().create(TagEdit.named("hot").group("heat")).join();
    acme.tags().create(TagEdit.named("cold").group("heat")).join();
    acme.apply(DEAL, Apply.tags("cold", "vip").by("ann").endsAt(day(9)).metadata(json("{'a':1}")))
        .join();
    List<Tagging> before = taggings(acme);
    clock.advance(days(1));
    Apply mistake = Apply.tags("hot", "vip").by("ann").metadata(json("{'b':2}"));
    Job bulk = awaitJob(acme, acme.bulk(Bulk.apply(Search.everything(), mistake)));
    List<Tagging> after = taggings(acme);

    assertThat(acme.previewUndo(Undo.job(bulk.id())).join()).isEqualTo(3);
    Job undo = undo(acme, bulk);

    assertThat(List.of(undo.processed(), undo.changed(), undo.skipped()))
        .containsExactly(1L, 1L, 0L);
    assertThat(taggings(acme)).isEqualTo(before);
    assertThat(story(acme))
        .endsWith("removed hot undo lost", "applied cold undo gained", "updated vip undo -");
    undo(acme, undo);
    assertThat(taggings(acme)).isEqualTo(after);
  }

  @Test
  default void anUndoOfACallersChangesLeavesWhatHasChangedOrEndedSince(
      TenantApi acme, TestClock clock) {
    acme.tags().create(TagEdit.named("new").group("stage")).join();
    acme.tags().create(TagEdit.named("won").group("stage")).join();
    acme.apply(DEAL, Apply.tags("new", "removed")).join();
    acme.apply(DEAL, Apply.tags("brief").endsAt(day(2))).join();
    TenantApi bob = acme.as("bob");
    bob.apply(DEAL, Apply.tags("earlier")).join();
    clock.advance(days(1));
    bob.apply(DEAL, Apply.tags("made", "edited")).join();
    awaitJob(
        acme, bob.bulk(Bulk.remove(Search.everything(), Remove.tags("new", "removed", "brief"))));
    acme.apply(DEAL, Apply.tags("won", "edited").by("bob").metadata(json("{'by':'ann'}"))).join();
    clock.advance(days(1));
    bob.apply(DEAL, Apply.tags("later")).join();

    Job undo = awaitJob(acme, acme.undo(Undo.actor("bob", day(1)).to(day(2))));

    assertThat(tagsOfDeal(acme)).containsExactly("earlier", "edited", "later", "removed", "won");
    assertThat(undo.skipped()).as("new, brief and edited").isEqualTo(3);
  }

  @Test
  default void aDeletedEntityGetsItsTagsBackOnlyIfTheCallerDeletedItLast(
      TenantApi acme, TestClock clock) {
    TenantApi bob = acme.as("bob");
    acme.apply(DEAL, Apply.tags("hot")).join();
    bob.remove(DEAL, Remove.tags("hot")).join();
    bob.forget(DEAL).join();
    acme.apply(OTHER_DEAL, Apply.tags("hot")).join();
    bob.forget(OTHER_DEAL).join();
    acme.apply(OTHER_DEAL, Apply.tags("hot").by("cy")).join();
    acme.forget(OTHER_DEAL).join();

    Job undo = awaitJob(acme, acme.undo(Undo.actor("bob", clock.instant())));

    assertThat(found(acme, "hot")).containsExactly(DEAL.id());
    assertThat(undo.skipped()).isOne();
  }

  @Test
  default void anUndoneMergeGivesTheTagBackItsNamesParentChildrenAndTaggings(TenantApi acme) {
    chain(acme, "vehicle", "auto", "car");
    acme.tags().update("auto", TagEdit.NONE.aliases(List.of("motor"))).join();
    acme.apply(DEAL, Apply.tags("auto").metadata(json("{'a':1}"))).join();
    acme.apply(DEAL, Apply.tags("car").endsAt(day(3))).join();
    acme.apply(CAR, Apply.tags("auto")).join();
    acme.tags().create(TagEdit.named("coupe").parent("auto")).join();
    List<Tagging> before = taggings(acme);
    List<CountedTag> tags = catalog(acme);
    Job merge = awaitJob(acme, acme.tags().merge("auto", "car"));
    List<CountedTag> merged = catalog(acme);

    Job undo = undo(acme, merge);

    assertThat(catalog(acme)).isEqualTo(tags);
    assertThat(taggings(acme)).isEqualTo(before);
    assertThat(found(acme, "only(motor)")).containsExactly("7", "42");
    undo(acme, undo);
    assertThat(catalog(acme)).isEqualTo(merged);
  }

  @Test
  default void aDeletedTagComesBackOnlyIfItsNameIsFree(TenantApi acme) {
    chain(acme, "vehicle", "car");
    acme.apply(OTHER_DEAL, Apply.tags("vehicle")).join();
    acme.tags().update("vehicle", TagEdit.NONE.archived(true)).join();
    List<CountedTag> tags = catalog(acme);
    Job deletion = awaitJob(acme, acme.tags().delete("vehicle"));
    acme.tags().create(TagEdit.named("Vehicle")).join();

    assertRefused(Code.NAME_TAKEN, acme.undo(Undo.job(deletion.id())));
    assertRefused(Code.NAME_TAKEN, acme.previewUndo(Undo.job(deletion.id())));

    awaitJob(acme, acme.tags().delete("vehicle"));
    undo(acme, deletion);
    assertThat(catalog(acme)).isEqualTo(tags);
  }

  @Test
  default void aRulesTaggingFollowsItsCauseAndAnUndoSetsOffNoOtherRule(
      TenantApi acme, TestClock clock) {
    apply(acme, "lead");
    save(acme, Rule.on("implies", Trigger.gained("won"), Action.apply("customer")).revert(true));
    save(acme, Rule.on("greets", Trigger.gained("won"), Action.apply("welcome")));
    save(acme, Rule.on("closes", Trigger.gained("won"), Action.remove("lead")));
    save(acme, Rule.on("mourns", Trigger.lost("won"), Action.apply("churned")));
    List<Tagging> before = taggings(acme);
    Job bulk = awaitJob(acme, acme.bulk(Bulk.apply(Search.everything(), Apply.tags("won"))));
    List<Tagging> after = taggings(acme);
    clock.advance(days(1));

    Job undo = undo(acme, bulk);
    assertThat(taggings(acme)).isEqualTo(before);

    undo(acme, undo);
    assertThat(taggings(acme)).isEqualTo(after);
    assertThat(acme.remove(DEAL, Remove.tags("won")).join().tagNames())
        .containsExactly("churned", "welcome");
  }

  @Test
  default void whatCannotBeUndoneIsRefused(TenantApi acme) {
    Job rule = awaitJob(acme, acme.rules().save(Rule.when("big", "true", Action.apply("big"))));

    assertRefused(Code.INVALID_REQUEST, acme.undo(Undo.job(rule.id())));
    assertRefused(Code.NOT_FOUND, acme.undo(Undo.job("job_unknown")));
  }

  private static Job undo(TenantApi tenant, Job job) {
    return awaitJob(tenant, tenant.undo(Undo.job(job.id())));
  }

  private static List<CountedTag> catalog(TenantApi tenant) {
    return tenant.tags().list(TagSearch.everything()).join().items();
  }
}
