package dev.tagyard.contract.port;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.contract.Contract;
import dev.tagyard.contract.Sandbox;
import dev.tagyard.domain.Change;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.DueHint;
import dev.tagyard.port.EventPublisher;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreException;
import dev.tagyard.port.StoreFormat;
import dev.tagyard.port.TagRepository;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Opening and closing a store, and its format. */
public interface OpeningContract extends Contract {
  @Test
  default void whatWasStoredOutlivesTheStoreThatWroteIt(Sandbox sandbox) {
    var tenant = new TestTenant(sandbox.open(), TenantId.SYSTEM);
    tenant.draft().oneOfEach(1).events(2).commit();
    tenant.trim(1);
    tenant.swapClaim(null, "mine");

    tenant.store().close();

    tenant.on(sandbox.open()).assertStored();
  }

  @Test
  default void severalNodesCanOpenAnEmptyPlaceAtOnce(Sandbox sandbox) {
    int nodes = Math.min(4, factory().sizes().writers());
    Executor ownThread = task -> new Thread(task, "opening-node").start();

    List<CompletableFuture<Store>> opening =
        Stream.generate(() -> CompletableFuture.supplyAsync(sandbox::open, ownThread))
            .limit(nodes)
            .toList();
    CompletableFuture.allOf(opening.toArray(CompletableFuture[]::new)).join();

    var tenant = new TestTenant(opening.get(0).join(), TenantId.of("acme"));
    opening.forEach(node -> tenant.on(node.join()).draft().events(1).commit());
    tenant.assertStored();
  }

  @Test
  default void aNewerFormatIsRefusedByNameAndLeftAsItIs(Sandbox sandbox) {
    var tenant = new TestTenant(sandbox.open(), TenantId.of("acme"));
    tenant.draft().events(1).commit();
    tenant.store().close();
    int newer = StoreFormat.CURRENT + 1;
    sandbox.stampFormat(newer);

    for (int attempt = 0; attempt < 2; attempt++) {
      assertThatThrownBy(sandbox::open)
          .isInstanceOf(StoreException.class)
          .hasMessageContaining("format " + newer)
          .hasMessageNotContaining("\n");
    }

    sandbox.stampFormat(StoreFormat.CURRENT);
    tenant.on(sandbox.open()).assertStored();
  }

  @Test
  default void callsOnAClosedStoreFailThroughTheirFutures(Sandbox sandbox) {
    Store store = sandbox.open();
    TagRepository repository = store.repository();
    EventPublisher events = store.events();
    TenantId id = TenantId.of("acme");
    var hint = new DueHint(id, "jobs", Samples.NOON, "t1");

    store.close();
    store.close();

    Stream.<CompletableFuture<?>>of(
            repository.head(id),
            repository.swapClaim(id, null, "mine"),
            repository.tags(id, Set.of(Samples.tagId(1))),
            repository.tagsNamed(id, Set.of(TagName.of("hot"))),
            repository.counts(id, Set.of(Samples.tagId(1))),
            repository.entities(id, Set.of(Samples.DEAL)),
            repository.taggings(id, Set.of(Samples.tagging(Samples.DEAL, 1, "ann").key())),
            repository.scan(id, Range.of(Keyspace.NAMES)),
            repository.document(id, Samples.KIND, "a"),
            repository.documents(id, Samples.KIND, null, 1),
            repository.swapDocument(id, Change.created(Samples.document("a", "v1"))),
            repository.tenants(null, 1),
            repository.markDue(hint),
            repository.due(Samples.NOON, 1),
            repository.postponeDue(hint, null),
            repository.purge(id, "v1"),
            events.read(id, 0, 1),
            events.trim(id, 1))
        .forEach(call -> assertThatThrownBy(call::join).cause().isInstanceOf(StoreException.class));
  }

  @Test
  default void aCommitOnAClosedStoreIsUnavailableAndOtherNodesGoOn(Sandbox sandbox) {
    Store other = sandbox.open();
    var tenant = new TestTenant(sandbox.open(), TenantId.of("acme"));
    TagRepository repository = tenant.repository();
    tenant.store().close();

    assertThat(repository.commit(tenant.draft().oneOfEach(1).build()).join())
        .isEqualTo(CommitOutcome.UNAVAILABLE);

    tenant.on(other).assertStored();
  }
}
