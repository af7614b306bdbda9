package dev.tagyard.contract.behaviour;

import static dev.tagyard.contract.behaviour.Fixtures.CAR;
import static dev.tagyard.contract.behaviour.Fixtures.DEAL;
import static dev.tagyard.contract.behaviour.Fixtures.apply;
import static dev.tagyard.contract.behaviour.Fixtures.events;
import static dev.tagyard.contract.behaviour.Fixtures.json;
import static dev.tagyard.contract.engine.Outcomes.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.api.TenantApi;
import dev.tagyard.contract.engine.NodeContract;
import dev.tagyard.contract.engine.Nodes;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.catalog.CustomTags;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.catalog.TenantPolicy;
import dev.tagyard.domain.entity.EntityTypes;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.Remove;
import org.junit.jupiter.api.Test;

/** What a tenant's policy allows. */
public interface PolicyContract extends NodeContract {
  @Test
  default void aTenantHasTheDefaultPolicyUntilItSetsAnother(Nodes nodes) {
    TenantPolicy usual = TenantPolicy.DEFAULT.maxTags(7);
    TenantApi acme = connect(nodes.start(node -> node.defaultPolicy(usual))).tenant(Nodes.TENANT);
    assertThat(acme.policy().join()).isEqualTo(usual);

    acme.setPolicy(usual.maxTags(8)).join();
    acme.setPolicy(usual.maxTags(8)).join();

    assertThat(acme.policy().join().maxTags()).isEqualTo(8);
    assertThat(events(acme, "policy.updated")).hasSize(1);
  }

  @Test
  default void declaredTagsMustBeCreatedFirst(TenantApi acme) {
    acme.setPolicy(TenantPolicy.DEFAULT.customTags(CustomTags.DECLARED)).join();

    assertRefused(Code.UNKNOWN_TAG, acme.apply(DEAL, Apply.tags("hot")));
    acme.tags().create(TagEdit.named("hot")).join();
    assertThat(apply(acme, "hot")).containsExactly("hot");
  }

  @Test
  default void withNoCustomTagsOnlyTheSystemsCanBeApplied(Nodes nodes, TenantApi acme) {
    connect(nodes.first()).system().tags().create(TagEdit.named("vip")).join();
    apply(acme, "earlier");
    acme.setPolicy(TenantPolicy.DEFAULT.customTags(CustomTags.NONE)).join();

    assertRefused(Code.CUSTOM_TAGS_DISABLED, acme.tags().create(TagEdit.named("new")));
    assertRefused(Code.CUSTOM_TAGS_DISABLED, acme.apply(CAR, Apply.tags("new")));
    assertRefused(Code.CUSTOM_TAGS_DISABLED, acme.apply(CAR, Apply.tags("earlier")));
    assertThat(apply(acme, "vip")).containsExactly("earlier", "vip");
  }

  @Test
  default void anExcludedTypeTakesNoTagOrStateAndCanStillBeCleared(TenantApi acme) {
    apply(acme, "hot");
    acme.setPolicy(TenantPolicy.DEFAULT.entityTypes(EntityTypes.of("car"))).join();

    assertRefused(Code.ENTITY_TYPE_NOT_ALLOWED, acme.apply(DEAL, Apply.tags("new")));
    assertRefused(Code.ENTITY_TYPE_NOT_ALLOWED, acme.putState(DEAL, json("{'a':1}")));
    assertThat(acme.remove(DEAL, Remove.tags("hot")).join().tags()).isEmpty();
  }

  @Test
  default void eachLimitAdmitsItsLastAndRefusesTheNextByName(TenantApi acme) {
    acme.setPolicy(TenantPolicy.DEFAULT.maxTags(3).maxTagsPerEntity(2).maxTaggingsPerEntity(3))
        .join();
    apply(acme, "a", "b");

    assertThat(assertRefused(Code.LIMIT_EXCEEDED, acme.apply(DEAL, Apply.tags("c"))))
        .hasMessageContaining("maxTagsPerEntity");
    acme.apply(DEAL, Apply.tags("a").by("bob")).join();
    assertThat(assertRefused(Code.LIMIT_EXCEEDED, acme.apply(DEAL, Apply.tags("b").by("bob"))))
        .hasMessageContaining("maxTaggingsPerEntity");
    acme.apply(CAR, Apply.tags("d")).join();
    assertThat(assertRefused(Code.LIMIT_EXCEEDED, acme.apply(CAR, Apply.tags("e"))))
        .hasMessageEndingWith("maxTags");
  }

  @Test
  default void aFullEntityCanStillSwapOneTagForAnother(TenantApi acme) {
    acme.setPolicy(TenantPolicy.DEFAULT.maxTagsPerEntity(1).maxTaggingsPerEntity(1)).join();
    acme.tags().create(TagEdit.named("hot").group("heat")).join();
    acme.tags().create(TagEdit.named("cold").group("heat")).join();
    apply(acme, "hot");

    assertThat(apply(acme, "cold")).containsExactly("cold");
    assertThat(acme.replace(DEAL, Apply.tags("won")).join().tagNames()).containsExactly("won");
  }
}
