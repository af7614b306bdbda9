package dev.tagyard.contract.behaviour;

import static dev.tagyard.contract.behaviour.Fixtures.DEAL;
import static dev.tagyard.contract.behaviour.Fixtures.apply;
import static dev.tagyard.contract.behaviour.Fixtures.events;
import static dev.tagyard.contract.behaviour.Fixtures.json;
import static dev.tagyard.contract.behaviour.Fixtures.patch;
import static dev.tagyard.contract.behaviour.Fixtures.save;
import static dev.tagyard.contract.behaviour.Fixtures.story;
import static dev.tagyard.contract.engine.Outcomes.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.api.TenantApi;
import dev.tagyard.contract.engine.NodeContract;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.rule.Action;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.domain.rule.RulePreview;
import dev.tagyard.domain.rule.Trigger;
import dev.tagyard.domain.rule.Verdict;
import dev.tagyard.domain.tagging.Entity;
import dev.tagyard.engine.event.FeedEvent;
import org.junit.jupiter.api.Test;

/** The object that describes an entity to rules. */
public interface StateContract extends NodeContract {
  @Test
  default void puttingReplacesTheStateAndPatchingMergesIntoIt(TenantApi acme) {
    acme.putState(DEAL, json("{'dropped':1}")).join();
    acme.putState(DEAL, json("{'stage':'new','owner':{'id':1,'team':'a'},'list':[1,2]}")).join();

    Entity deal = acme.patchState(DEAL, json("{'stage':null,'owner':{'id':2},'list':[3]}")).join();

    assertThat(deal.state()).isEqualTo(json("{'list':[3],'owner':{'id':2,'team':'a'}}"));
    assertThat(acme.entity(DEAL).join()).isEqualTo(deal);
  }

  @Test
  default void anEventNamesTheFieldsThatChangedAndNeverTheirValues(TenantApi acme) {
    acme.putState(DEAL, json("{'a':'secret','b':1}")).join();
    acme.putState(DEAL, json("{'b':1, 'a':'secret'}")).join();
    patch(acme, "{'a':'another secret','b':1}");

    assertThat(events(acme, "entity.updated"))
        .map(FeedEvent::json)
        .satisfiesExactly(
            first -> assertThat(first).contains(json("'fields':['a','b']").text()),
            second -> assertThat(second).contains(json("'fields':['a']").text()))
        .noneMatch(event -> event.contains("secret"));
  }

  @Test
  default void aStateIsAnObjectWithinItsLimitHoweverItGrows(TenantApi acme) {
    String half = "x".repeat(16 * 1_024);
    patch(acme, "{'a':'" + half + "'}");

    assertRefused(Code.INVALID_REQUEST, acme.putState(DEAL, json("[1]")));
    assertRefused(Code.LIMIT_EXCEEDED, acme.patchState(DEAL, json("{'b':'" + half + "'}")));
  }

  @Test
  default void forgettingDropsTaggingsAndStateAndFiresNoRule(TenantApi acme) {
    save(acme, Rule.on("cool", Trigger.lost("hot"), Action.apply("warm")));
    apply(acme, "hot");
    patch(acme, "{'a':1}");

    acme.forget(DEAL).join();

    assertThat(acme.entity(DEAL).join().state()).isNull();
    assertThat(story(acme))
        .containsExactly("applied hot request gained", "removed hot entity-deleted lost");
    assertThat(events(acme, "entity.deleted")).hasSize(1);
  }

  @Test
  default void aPreviewSaysWhetherAConditionMatchesOrWhyItCannot(TenantApi acme) {
    JsonText state = json("{'amount':5}");

    assertThat(acme.rules().preview("state.amount > 4", state).join())
        .isEqualTo(new RulePreview(Verdict.TRUE, null));
    assertThat(acme.rules().preview("state.amount > 5", state).join())
        .isEqualTo(new RulePreview(Verdict.FALSE, null));
    RulePreview missing = acme.rules().preview("state.stage == 'won'", state).join();
    assertThat(missing.matches()).isFalse();
    assertThat(missing.error()).contains("stage");
  }
}
