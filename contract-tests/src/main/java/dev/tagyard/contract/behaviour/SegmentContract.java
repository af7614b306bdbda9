package dev.tagyard.contract.behaviour;

import static dev.tagyard.contract.behaviour.Fixtures.CAR;
import static dev.tagyard.contract.behaviour.Fixtures.DEAL;
import static dev.tagyard.contract.behaviour.Fixtures.apply;
import static dev.tagyard.contract.behaviour.Fixtures.awaitJobs;
import static dev.tagyard.contract.behaviour.Fixtures.chain;
import static dev.tagyard.contract.behaviour.Fixtures.found;
import static dev.tagyard.contract.behaviour.Fixtures.patch;
import static dev.tagyard.contract.behaviour.Fixtures.save;
import static dev.tagyard.contract.behaviour.Fixtures.story;
import static dev.tagyard.contract.behaviour.Fixtures.tagsOfDeal;
import static dev.tagyard.contract.engine.Outcomes.assertRefused;
import static dev.tagyard.contract.engine.Outcomes.awaitJob;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.api.TenantApi;
import dev.tagyard.contract.engine.NodeContract;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.rule.Action;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.Remove;
import org.junit.jupiter.api.Test;

/** Rules over an entity's tags. */
public interface SegmentContract extends NodeContract {
  @Test
  default void aSegmentFollowsTagsAndState(TenantApi acme) {
    apply(acme, "hot");
    save(acme, Rule.segment("call", "hot AND NOT lost", Action.apply("call-now")));
    save(acme, Rule.segment("big", "call-now", Action.apply("big")).onlyIf("state.amount > 9"));

    assertThat(tagsOfDeal(acme)).containsExactly("call-now", "hot");
    assertThat(patch(acme, "{'amount':10}")).containsExactly("big", "call-now", "hot");
    assertThat(apply(acme, "lost")).containsExactly("hot", "lost");
  }

  @Test
  default void segmentsThatDependOnEachOtherDoNotFlicker(TenantApi acme) {
    save(acme, Rule.segment("a", "NOT y", Action.apply("z")));
    save(acme, Rule.segment("b", "NOT x", Action.apply("y")));
    save(acme, Rule.segment("c", "w", Action.apply("x")));

    assertThat(apply(acme, "w")).containsExactly("w", "x", "z");
    assertThat(story(acme)).hasSize(3);
    assertThat(acme.remove(DEAL, Remove.tags("w")).join().tagNames()).isEmpty();
  }

  @Test
  default void aSegmentDoesNotPushOutATagThatItNeeds(TenantApi acme) {
    acme.tags().create(TagEdit.named("warm").group("temperature")).join();
    acme.tags().create(TagEdit.named("hot").group("temperature")).join();
    save(acme, Rule.segment("heat", "warm AND big OR urgent", Action.apply("hot")));
    apply(acme, "warm");

    assertThat(apply(acme, "big")).containsExactly("big", "warm");
    assertThat(apply(acme, "urgent")).containsExactly("big", "hot", "urgent");
  }

  @Test
  default void aSegmentFollowsRenamesMergesAndMoves(TenantApi acme) {
    apply(acme, "suv");
    acme.apply(CAR, Apply.tags("auto")).join();
    save(acme, Rule.segment("wheels", "Vehicle or boat*", Action.apply("goes")));

    acme.tags().update("suv", TagEdit.NONE.parent("vehicle")).join();
    awaitJobs(acme);
    assertThat(found(acme, "goes")).containsExactly("42");
    awaitJob(acme, acme.tags().merge("vehicle", "auto"));
    assertThat(found(acme, "goes")).containsExactly("7", "42");
    acme.tags().update("auto", TagEdit.named("motor")).join();
    assertThat(acme.rules().get("wheels").join().matches()).hasToString("motor or boat*");
    assertRefused(Code.TAG_IN_USE, acme.tags().delete("motor"));
  }

  @Test
  default void aWildcardSegmentStaysOnThroughAMerge(TenantApi acme) {
    save(acme, Rule.segment("old", "old*", Action.apply("x")));
    apply(acme, "old-name");
    acme.apply(CAR, Apply.tags("new")).join();

    awaitJob(acme, acme.tags().merge("old-name", "new"));

    assertThat(found(acme, "x")).containsExactly("7", "42");
    assertThat(story(acme)).noneMatch(event -> event.startsWith("removed x"));
  }

  @Test
  default void aSegmentCannotDependOnItsOwnTag(TenantApi acme) {
    chain(acme, "parent", "child");
    save(acme, Rule.segment("one", "a", Action.apply("b")));

    assertRefused(
        Code.INVALID_RULE, acme.rules().save(Rule.segment("own", "NOT a", Action.apply("a"))));
    assertRefused(
        Code.INVALID_RULE, acme.rules().save(Rule.segment("own", "parent", Action.apply("child"))));
    assertRefused(
        Code.INVALID_RULE, acme.rules().save(Rule.segment("own", "ch*", Action.apply("child"))));
    assertThat(
            assertRefused(
                    Code.INVALID_RULE,
                    acme.rules().save(Rule.segment("two", "b", Action.apply("a"))))
                .detail())
        .contains("b -> a -> b");
  }

  @Test
  default void aLaterMoveCannotMakeASegmentKeepItselfOn(TenantApi acme) {
    save(acme, Rule.segment("call", "hot", Action.apply("call-now")));
    save(acme, Rule.segment("next", "call-now", Action.apply("next")));
    apply(acme, "hot");
    acme.tags().update("call-now", TagEdit.NONE.parent("hot")).join();
    acme.tags().update("next", TagEdit.NONE.parent("hot")).join();
    awaitJobs(acme);

    assertThat(acme.remove(DEAL, Remove.tags("hot")).join().tagNames()).isEmpty();
  }
}
