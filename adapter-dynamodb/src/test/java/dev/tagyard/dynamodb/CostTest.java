package dev.tagyard.dynamodb;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.cost.Cost;
import dev.tagyard.contract.cost.Meter;
import dev.tagyard.contract.port.Samples;
import dev.tagyard.contract.port.TestTenant;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.dynamodb.internal.ItemSize;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import dev.tagyard.port.LogPage;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.dynamodb.model.DynamoDbRequest;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItemsRequest;

/** The requests that the usual calls make. */
class CostTest {
  private static final TenantId ACME = TenantId.of("acme");

  @AutoClose private final TableSandbox sandbox = new TableSandbox(Layer.NONE);
  private final List<DynamoDbRequest> requests = new CopyOnWriteArrayList<>();
  private final TestTenant tenant = new TestTenant(sandbox.openBehind(this::record), ACME);

  @Test
  void applyingAnExistingTagIsOneRequestForEachCallAndTenItemsOfOneUnit() {
    tenant.draft().oneOfEach(1).commit();
    Tagging tagging = Samples.tagging(Samples.DEAL, 1, "ann");
    requests.clear();

    tenant.head();
    tenant.repository().entities(ACME, Set.of(Samples.DEAL)).join();
    tenant.repository().taggings(ACME, Set.of(tagging.key())).join();
    tenant.draft().put(tagging).events(1).commit();

    assertThat(operations())
        .containsExactly("transactGetItems", "batchGetItem", "batchGetItem", "transactWriteItems");
    assertThat(((TransactWriteItemsRequest) requests.get(3)).transactItems())
        .map(action -> ItemSize.writeUnits(ItemSize.of(Layer.attributesOf(action))))
        .hasSize(10)
        .containsOnly(1);
  }

  @Test
  void theEngineAppliesATagToANewEntityForTwentyWriteUnits() {
    var meter = new Meter();
    try (Tagyard node =
        Tagyard.on(sandbox.openMetered(meter).orElseThrow()).withoutBackgroundWork().build()) {
      Tenant acme = node.tenant("acme");
      acme.apply(Samples.deal("first"), Apply.tags("hot")).join();

      Cost cost = meter.measure(() -> acme.apply(Samples.DEAL, Apply.tags("hot")).join());

      assertThat(cost.writeUnits()).isEqualTo(20);
    }
  }

  @Test
  void aKeyspaceCostsOneMoreRequestOnceInTheTable() {
    tenant.swap(Samples.NOTES.key("a"), null, "1");
    tenant.swap(Samples.NOTES.key("b"), null, "1");
    new TestTenant(sandbox.openBehind(this::record), TenantId.of("other"))
        .swap(Samples.NOTES.key("a"), null, "1");

    assertThat(operations())
        .containsExactly(
            "batchWriteItem", "transactWriteItems", "transactWriteItems", "transactWriteItems");
  }

  @Test
  void anotherNodesCommitCostsOneMoreRequestOnce() {
    tenant.on(sandbox.open()).draft().oneOfEach(1).commit();

    tenant.head();
    assertThat(requests).hasSize(2);

    tenant.head();
    assertThat(requests).hasSize(3);
  }

  @Test
  void aPollIsOneQuery() {
    tenant.draft().events(3).commit();
    tenant.trim(1);
    requests.clear();

    assertThat(tenant.read(3, 100)).isEqualTo(new LogPage(1, List.of()));
    tenant.repository().due(Samples.NOON, 100).join();

    assertThat(operations()).containsExactly("query", "query");
  }

  @Test
  void aCommitIsJournalledOnlyPastOneHundredActions() {
    tenant.draft().commit();
    requests.clear();

    tenant.draft().events(99).commit();
    tenant.draft().events(100).commit();

    assertThat(operations())
        .containsExactly(
            "transactWriteItems", "batchWriteItem", "transactWriteItems", "transactWriteItems");
  }

  private List<String> operations() {
    return requests.stream().map(Layer::operationOf).toList();
  }

  private CompletableFuture<?> record(DynamoDbRequest request, Layer.Next next) {
    requests.add(request);
    return next.send(request);
  }
}
