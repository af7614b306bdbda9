package dev.tagyard.contract.port;

import static dev.tagyard.contract.port.Samples.deal;
import static dev.tagyard.contract.port.Samples.document;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.SharedSandbox;
import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Commit;
import dev.tagyard.port.Document;
import dev.tagyard.port.DueHint;
import dev.tagyard.port.Head;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Removing a tenant. */
public interface PurgeContract extends TenantContract {
  @Test
  default void aPurgedTenantReadsAsUnknownAndItsNeighbourIsWhole(TestTenant tenant) {
    var neighbour = new TestTenant(tenant.store(), TenantId.of(tenant.id() + "-2"));
    neighbour.draft().oneOfEach(1).commit();
    tenant.draft().oneOfEach(1).put(Samples.tagging(deal("7"), 99, "bob")).events(2).commit();
    tenant.swap(null, new Document("lease", "a", "v1", "{}"));
    tenant.trim(1);

    tenant.erase();

    tenant.assertStored();
    neighbour.assertStored();
  }

  @Test
  default void aPurgedTenantIsNotListedButItsHintsStay(Sandbox sandbox) {
    var tenant = new TestTenant(sandbox.open(), TenantId.of("acme"));
    var hint = new DueHint(tenant.id(), "jobs", Samples.NOON, "t1");
    tenant.repository().markDue(hint).join();
    tenant.draft().events(1).commit();

    tenant.erase();

    assertThat(tenant.repository().tenants(null, 10).join()).isEmpty();
    assertThat(tenant.repository().due(Samples.NOON, 10).join()).containsExactly(hint);
  }

  @Test
  default void aPurgeOfAnotherVersionRemovesNothing(TestTenant tenant, TestTenant unknown) {
    String stale = tenant.draft().oneOfEach(1).commit().next().version();
    tenant.draft().phase(Head.Phase.ERASING).commit();

    assertThat(tenant.repository().purge(tenant.id(), stale).join()).isTrue();
    assertThat(unknown.repository().purge(unknown.id(), stale).join()).isTrue();

    tenant.assertStored();
    unknown.assertStored();
  }

  @Test
  default void aTenantStartsAfreshAfterItsPurgeAndALatePurgeLeavesIt(Sandbox sandbox) {
    var tenant = new TestTenant(sandbox.open(), TenantId.of("acme"));
    Commit old = tenant.draft().oneOfEach(1).events(2).commit();
    tenant.trim(2);
    tenant.erase();

    tenant.draft().oneOfEach(1).commit();
    tenant.repository().purge(tenant.id(), old.next().version()).join();

    tenant.assertStored();
    assertThat(tenant.repository().tenants(null, 10).join()).containsExactly(tenant.id());
  }

  @Test
  default void anyNodeCarriesOnAPurgeAndTheHeadGoesLast(TestTenant tenant, SharedSandbox shared) {
    Draft draft = tenant.draft().put(document("a", "v1")).events(factory().sizes().bulk());
    for (int i = 0; i < factory().sizes().bulk() / 4; i++) {
      draft.put(Samples.tagging(deal("d" + i), i % 3, "ann"));
    }
    Head erasing = draft.phase(Head.Phase.ERASING).commit().next();
    List<TestTenant> nodes = List.of(tenant, tenant.on(shared.secondNode()));

    for (int step = 0; !nodes.get(step % 2).purgeStep(); step++) {
      assertThat(tenant.head()).isEqualTo(erasing);
    }

    tenant.assertStored();
  }
}
