package dev.tagyard.contract.port;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Changes;
import dev.tagyard.port.Store;
import dev.tagyard.port.TagRepository;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Tenants: their list, and the walls between them. */
public interface TenantIsolationContract extends TenantContract {
  @Test
  default void anUnknownTenantReadsAsEmptyBesideAFullOne(TestTenant full, TestTenant unknown) {
    full.draft().oneOfEach(1).commit();
    full.trim(1);
    unknown.draft().oneOfEach(1).build();

    unknown.assertStored();
    assertThat(unknown.repository().document(unknown.id(), Samples.KIND, "doc-1").join()).isEmpty();
  }

  @Test
  default void tenantsWithTheSameKeysAndSimilarNamesKeepTheirOwnRecords(TestTenant first) {
    var second = new TestTenant(first.store(), TenantId.of(first.id() + ".eu"));
    first.draft().oneOfEach(1).commit();
    Changes same = second.draft().oneOfEach(1).oneOfEach(2).commit().changes();

    second
        .draft()
        .delete(same.tags().get(0).latest())
        .delete(same.taggings().get(0).latest())
        .delete(same.taggings().get(0).latest().entity())
        .delete(same.documents().get(0).latest())
        .commit();
    second.swapClaim(null, "mine");
    second.trim(1);

    first.assertStored();
    second.assertStored();
  }

  @Test
  default void everyTenantWithAHeadIsListedInOrder(Sandbox sandbox) {
    Store store = sandbox.open();
    List<TenantId> ordered =
        Stream.of("9", "_system", "a", "a-b", "a.b", "a_b", "ab").map(TenantId::new).toList();
    ordered.stream()
        .sorted(Comparator.reverseOrder())
        .forEach(id -> new TestTenant(store, id).draft().commit());
    TagRepository repository = store.repository();

    assertThat(repository.tenants(null, 100).join()).isEqualTo(ordered);
    assertThat(repository.tenants(null, 2).join()).isEqualTo(ordered.subList(0, 2));
    assertThat(repository.tenants(TenantId.of("a"), 3).join()).isEqualTo(ordered.subList(3, 6));
    assertThat(repository.tenants(TenantId.of("aa"), 3).join()).isEqualTo(ordered.subList(6, 7));
    assertThat(repository.tenants(TenantId.of("ab"), 3).join()).isEmpty();
  }

  @Test
  default void readingClaimingAndTrimmingCreateNoTenant(Sandbox sandbox) {
    var unknown = new TestTenant(sandbox.open(), TenantId.of("unknown"));
    unknown.draft().oneOfEach(1).build();

    unknown.swapClaim(null, "mine");
    unknown.store().events().trim(unknown.id(), 5).join();
    unknown.assertStored();

    assertThat(unknown.repository().tenants(null, 10).join()).isEmpty();
  }
}
