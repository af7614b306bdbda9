package dev.tagyard.contract.engine;

import static dev.tagyard.contract.engine.Deals.deal;
import static dev.tagyard.contract.engine.Deals.deals;
import static dev.tagyard.contract.engine.Outcomes.assertRefused;
import static dev.tagyard.contract.engine.Outcomes.awaitSystemJob;
import static dev.tagyard.contract.engine.Outcomes.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.fault.CommitFault;
import dev.tagyard.contract.fault.HeldCommit;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.Remove;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import dev.tagyard.engine.internal.write.Receipts;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.TagRepository;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** An idempotency key holds across nodes and faults, and is cleared once it has expired. */
public interface IdempotencyContract extends NodeContract {
  @Test
  default void aWriteInDoubtIsNotMadeAgainByAnotherNode(Nodes nodes, Tenant elsewhere) {
    FaultyNode node = nodes.startFaulty(Tagyard.Builder::withoutBackgroundWork);
    node.store().failNextCommit(CommitFault.REPLY_LOST);
    HeldCommit resent = node.store().holdNextCommit();
    var applied = node.tenant().withIdempotencyKey("k").apply(deal(1), Apply.tags("a"));
    resent.arrival().join();
    node.store().disconnect();
    resent.release();
    assertRefused(Code.OUTCOME_UNKNOWN, applied);
    elsewhere.remove(deal(1), Remove.tags("a")).join();

    var again = elsewhere.withIdempotencyKey("k").apply(deal(1), Apply.tags("a"));

    assertThat(again.join().tags()).isEmpty();
  }

  @Test
  default void twoNodesThatRaceWithOneKeyMakeOneWrite(Nodes nodes, Tenant elsewhere) {
    FaultyNode node = nodes.startFaulty(Tagyard.Builder::withoutBackgroundWork);
    HeldCommit held = node.store().holdNextCommit();
    var slow = node.tenant().withIdempotencyKey("k").tags().create(TagEdit.named("a"));
    held.arrival().join();

    var fast = elsewhere.withIdempotencyKey("k").tags().create(TagEdit.named("a")).join();

    assertThat(held.release().join()).isEqualTo(CommitOutcome.CONFLICT);
    assertThat(slow.join()).isEqualTo(fast);
  }

  @Test
  default void expiredKeysAreDeletedAndOneThatWasUsedAgainStays(Nodes nodes) {
    Tenant acme = nodes.startQuiet().tenant(Nodes.TENANT);
    TagRepository store = nodes.openStore().repository();
    Range expiries = Range.of(Receipts.EXPIRIES);
    deals(2).forEach(deal -> acme.withIdempotencyKey(deal.id()).forget(deal).join());
    Set<StoreKey> lists = Set.copyOf(store.scan(acme.id(), expiries).join());
    Set<StoreKey> receipts =
        store.get(acme.id(), Receipts.EXPIRIES, lists).join().values().stream()
            .flatMap(list -> Receipts.listedIn(list).stream())
            .collect(Collectors.toSet());
    assertThat(receipts).hasSize(2);
    nodes.clock().advance(Duration.ofHours(24));
    acme.withIdempotencyKey("1").forget(deal(7)).join();

    nodes.first();
    eventually(() -> store.scan(acme.id(), expiries), left -> left.size() == 1);

    assertThat(store.get(acme.id(), Receipts.STORED, receipts).join()).hasSize(1);
    assertRefused(Code.IDEMPOTENCY_KEY_REUSED, acme.withIdempotencyKey("1").forget(deal(1)));

    nodes.clock().advance(Duration.ofHours(24));
    eventually(() -> store.scan(acme.id(), expiries), List::isEmpty);
    assertThat(store.get(acme.id(), Receipts.STORED, receipts).join()).isEmpty();
  }

  @Test
  default void aRepeatedErasureSparesALaterTenantOfTheSameName(Nodes nodes, Tenant acme) {
    acme.apply(deal(1), Apply.tags("old")).join();
    Job first = awaitSystemJob(nodes.first(), acme.withIdempotencyKey("k").erase());
    acme.apply(deal(1), Apply.tags("new")).join();

    assertThat(acme.withIdempotencyKey("k").erase().join()).isEqualTo(first);
    assertThat(acme.entity(deal(1)).join().tagNames()).containsExactly("new");
  }
}
