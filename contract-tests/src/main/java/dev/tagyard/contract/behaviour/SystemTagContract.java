package dev.tagyard.contract.behaviour;

import static dev.tagyard.contract.behaviour.Fixtures.CAR;
import static dev.tagyard.contract.behaviour.Fixtures.DEAL;
import static dev.tagyard.contract.behaviour.Fixtures.apply;
import static dev.tagyard.contract.engine.Outcomes.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.api.TagsApi;
import dev.tagyard.api.TenantApi;
import dev.tagyard.contract.engine.NodeContract;
import dev.tagyard.contract.engine.Nodes;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.catalog.CountedTag;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.Entity;
import org.junit.jupiter.api.Test;

/** Tags that every tenant sees, and none can change. */
public interface SystemTagContract extends NodeContract {
  @Test
  default void aSystemTagServesEveryTenantAndIsCountedInEach(Nodes nodes, TenantApi acme) {
    TenantApi globex = connect(nodes.first()).tenant("globex");
    CountedTag vip = connect(nodes.first()).system().tags().create(TagEdit.labelled("VIP")).join();

    Entity deal = acme.apply(DEAL, Apply.tags("vip")).join();

    assertThat(deal.tags()).map(held -> held.tag().id()).containsExactly(vip.tag().id());
    assertThat(vip.counts()).isNull();
    assertThat(acme.tags().get("vip").join().counts()).isEqualTo(new TagCounts(1, 1));
    assertThat(globex.tags().get("vip").join().counts()).isEqualTo(TagCounts.ZERO);
  }

  @Test
  default void aTenantCannotChangeASystemTagOrTakeItsName(Nodes nodes, TenantApi acme) {
    connect(nodes.first()).system().tags().create(TagEdit.named("vip")).join();
    apply(acme, "own");

    assertRefused(Code.FORBIDDEN, acme.tags().update("vip", TagEdit.labelled("Mine")));
    assertRefused(Code.FORBIDDEN, acme.tags().delete("vip"));
    assertRefused(Code.FORBIDDEN, acme.tags().merge("vip", "own"));
    assertRefused(Code.NAME_TAKEN, acme.tags().create(TagEdit.labelled("VIP")));
    assertRefused(Code.NAME_TAKEN, acme.tags().update("own", TagEdit.named("vip")));
  }

  @Test
  default void aSystemTagIsArchivedAndNeverDeleted(Nodes nodes, TenantApi acme) {
    TagsApi shared = connect(nodes.first()).system().tags();
    shared.create(TagEdit.named("vip")).join();

    assertRefused(Code.FORBIDDEN, shared.delete("vip"));
    shared.update("vip", TagEdit.NONE.archived(true)).join();

    assertRefused(Code.TAG_ARCHIVED, acme.apply(DEAL, Apply.tags("vip")));
  }

  @Test
  default void aLaterSystemTagIsShadowedByNameOnlyWhereThatNameIsInUse(
      Nodes nodes, TenantApi acme) {
    TagId own = acme.tags().create(TagEdit.named("vip")).join().tag().id();
    TagId shared =
        connect(nodes.first()).system().tags().create(TagEdit.named("vip")).join().tag().id();

    Entity deal = acme.apply(DEAL, Apply.tags(shared.value(), "vip")).join();

    assertThat(deal.tags()).map(held -> held.tag().id()).containsExactly(own, shared);
    assertThat(acme.tags().get("vip").join().tag().id()).isEqualTo(own);
    assertThat(connect(nodes.first()).tenant("globex").tags().get("vip").join().tag().id())
        .isEqualTo(shared);
  }

  @Test
  default void anotherNodeNeverTakesANewSystemTagsNameForUnknown(Nodes nodes) {
    TenantApi elsewhere = connect(nodes.second()).tenant(Nodes.TENANT);
    apply(elsewhere, "own");

    TagId vip =
        connect(nodes.first()).system().tags().create(TagEdit.named("vip")).join().tag().id();

    assertThat(elsewhere.apply(CAR, Apply.tags("vip")).join().tags())
        .map(held -> held.tag().id())
        .containsExactly(vip);
  }
}
