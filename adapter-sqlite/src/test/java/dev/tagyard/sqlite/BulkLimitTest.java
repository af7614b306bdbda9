package dev.tagyard.sqlite;

import static dev.tagyard.contract.engine.Outcomes.assertRefused;
import static dev.tagyard.contract.engine.Outcomes.awaitJob;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.StoreFactory;
import dev.tagyard.contract.engine.NodeContract;
import dev.tagyard.contract.engine.Nodes;
import dev.tagyard.contract.fault.ForwardingStore;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.entity.EntityTypes;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.search.Bulk;
import dev.tagyard.domain.search.Search;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.engine.Tenant;
import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A bulk change's job is one document, which every store and every backup must be able to hold. */
class BulkLimitTest implements NodeContract {
  private static final int DOCUMENT_BYTES = 128 * 1024;
  private static final int UUID_LENGTH = 36;

  @Override
  public StoreFactory factory() {
    return new SqliteFactory();
  }

  @Test
  void aRequestThatItsJobCouldNotHoldIsRefused(Tenant acme) {
    Bulk change = applyToAll(deals(1_000, 200));

    assertThat(acme.previewBulk(applyToAll(deals(1_000, 75))).join()).isEqualTo(1_000);
    assertRefused(Code.TOO_LARGE, acme.previewBulk(change));
    assertRefused(Code.TOO_LARGE, acme.bulk(change));
  }

  @Test
  void aFullListOfOrdinaryIdsKeepsItsFirstHundredProblems(Tenant acme) {
    List<EntityRef> deals = deals(1_000, UUID_LENGTH);

    Job job = refusedByAll(acme, deals);

    assertThat(job.refused()).isEqualTo(1_000);
    assertThat(job.problems()).map(Job.Problem::entity).isEqualTo(deals.subList(0, 100));
  }

  @Test
  void longProblemsAreCountedButDoNotOutgrowTheDocument(Nodes nodes) {
    var largest = new AtomicInteger();
    var store =
        new ForwardingStore(nodes.openStore()) {
          @Override
          public CompletableFuture<CommitOutcome> commit(Commit commit) {
            commit.changes().documents().stream()
                .map(change -> Text.utf8Length(change.latest().data()))
                .forEach(bytes -> largest.accumulateAndGet(bytes, Math::max));
            return super.commit(commit);
          }
        };
    Tenant acme = nodes.startOn(store, UnaryOperator.identity()).tenant(Nodes.TENANT);
    List<EntityRef> deals = deals(170, EntityRef.MAX_ID_BYTES);

    Job job = refusedByAll(acme, deals);

    assertThat(largest.get()).isBetween(DOCUMENT_BYTES / 2, DOCUMENT_BYTES);
    assertThat(job.refused()).isEqualTo(170);
    assertThat(job.problems())
        .map(Job.Problem::entity)
        .isNotEmpty()
        .isEqualTo(deals.subList(0, job.problems().size()));
  }

  private static Job refusedByAll(Tenant tenant, List<EntityRef> deals) {
    tenant.tags().create(TagEdit.named("suv").entityTypes(EntityTypes.of("car"))).join();
    return awaitJob(tenant, tenant.bulk(applyToAll(deals)));
  }

  private static Bulk applyToAll(List<EntityRef> entities) {
    return Bulk.apply(Search.everything().among(entities), Apply.tags("suv"));
  }

  private static List<EntityRef> deals(int count, int idLength) {
    return IntStream.range(0, count)
        .mapToObj(i -> EntityRef.of("deal", "%04d".formatted(i) + "x".repeat(idLength - 4)))
        .toList();
  }
}
