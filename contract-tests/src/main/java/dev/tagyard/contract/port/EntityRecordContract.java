package dev.tagyard.contract.port;

import static dev.tagyard.contract.port.Samples.DEAL;
import static dev.tagyard.contract.port.Samples.at;
import static dev.tagyard.contract.port.Samples.deal;
import static dev.tagyard.contract.port.Samples.summary;
import static dev.tagyard.contract.port.Samples.tagId;
import static dev.tagyard.contract.port.Samples.tagging;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tally;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Entities' summaries. */
public interface EntityRecordContract extends TenantContract {
  @Test
  default void aSummaryComesBackEqualWithEveryFieldOrNone(TestTenant tenant) {
    var full =
        new EntitySummary(
            DEAL,
            Map.of(tagId(1), new Tally(2, 20_000), tagId(2), new Tally(0, 1)),
            JsonText.of("{\"stage\":\"won\"}"),
            Set.of("big-deal", "system/stale"),
            at(60),
            at(1),
            "event-1");
    tenant.draft().put(full).commit();
    tenant.assertStored();

    tenant
        .draft()
        .put(new EntitySummary(DEAL, Map.of(), null, Set.of(), null, at(2), null))
        .commit();
    tenant.assertStored();
  }

  @Test
  default void onlyTheEntitiesAskedForAreFound(TestTenant tenant) {
    EntitySummary lead = summary(EntityRef.of("lead", "7"), "{}");
    tenant.draft().put(summary(DEAL, "{}")).put(summary(deal("7"), "{}")).put(lead).commit();

    var asked = Set.of(DEAL, lead.entity(), deal("4"));
    assertThat(tenant.repository().entities(tenant.id(), asked).join())
        .containsExactlyInAnyOrder(summary(DEAL, "{}"), lead);
  }

  @Test
  default void anEntityThatLosesItsLastTagIsKnownButNotTagged(TestTenant tenant) {
    tenant.draft().put(tagging(DEAL, 1, "ann")).commit();
    assertThat(tenant.scan(Range.of(Keyspace.TAGGED_ENTITIES))).hasSize(1);

    tenant.draft().delete(tagging(DEAL, 1, "ann")).commit();

    assertThat(tenant.scan(Range.of(Keyspace.TAGGED_ENTITIES))).isEmpty();
    assertThat(tenant.scan(Range.of(Keyspace.ENTITIES)))
        .map(StoreKey::entity)
        .containsExactly(DEAL);
  }

  @Test
  default void aDeletedEntityLeavesNoTrace(TestTenant tenant) {
    tenant.draft().put(tagging(DEAL, 1, "ann")).put(tagging(deal("7"), 1, "ann")).commit();

    tenant.draft().delete(tagging(DEAL, 1, "ann")).delete(DEAL).commit();

    tenant.assertStored();
  }
}
