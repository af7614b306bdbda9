package dev.tagyard.sqlite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.contract.fault.CommitFault;
import dev.tagyard.contract.fault.FaultyStore;
import dev.tagyard.contract.fault.HeldCommit;
import dev.tagyard.contract.port.TestTenant;
import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.Head;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Tests the fault wrapper, on the store that needs no server. */
class FaultyStoreTest {
  private final Store real = SqliteStore.inMemory();
  private final FaultyStore faulty = new FaultyStore(real);
  private final TestTenant tenant = new TestTenant(real, TenantId.of("acme"));
  private final Commit commit = tenant.draft().events(1).build();

  @AfterEach
  void close() {
    faulty.close();
  }

  @Test
  void plannedFaultsComeInOrderAndOnlyALostReplyLands() {
    Stream.of(CommitFault.REFUSED, CommitFault.REQUEST_LOST, CommitFault.REPLY_LOST)
        .forEach(faulty::failNextCommit);

    assertThat(faulty.commit(commit).join()).isEqualTo(CommitOutcome.UNAVAILABLE);
    assertThat(faulty.commit(commit).join()).isEqualTo(CommitOutcome.UNKNOWN);
    assertThat(tenant.head()).isEqualTo(Head.EMPTY);
    assertThat(faulty.commit(commit).join()).isEqualTo(CommitOutcome.UNKNOWN);
    assertThat(tenant.head()).isEqualTo(commit.next());
    assertThat(faulty.commit(commit).join()).isEqualTo(CommitOutcome.CONFLICT);
    assertThat(faulty.commitAttempts()).isEqualTo(4);
  }

  @Test
  void anotherWriterGetsInBeforeAHeldCommit() {
    HeldCommit held = faulty.holdNextCommit();
    CompletableFuture<CommitOutcome> outcome = faulty.commit(commit);
    assertThat(held.arrival()).isCompletedWithValue(commit);

    tenant.draft().commit();
    assertThat(outcome).isNotDone();
    held.release();

    assertThat(outcome.join()).isEqualTo(CommitOutcome.CONFLICT);
  }

  @Test
  void aCommitWhoseReplyIsHeldHasLanded() {
    HeldCommit held = faulty.holdNextReply();
    CompletableFuture<CommitOutcome> outcome = faulty.commit(commit);
    held.arrival().join();

    assertThat(tenant.head()).isEqualTo(commit.next());
    assertThat(outcome).isNotDone();
    held.release();
    assertThat(outcome.join()).isEqualTo(CommitOutcome.COMMITTED);
  }

  @Test
  void aLateCommitLandsAfterItsCallerWasAnswered() {
    HeldCommit late = faulty.landNextCommitLate();

    assertThat(faulty.commit(commit).join()).isEqualTo(CommitOutcome.UNKNOWN);
    assertThat(tenant.head()).isEqualTo(Head.EMPTY);
    assertThat(late.release().join()).isEqualTo(CommitOutcome.COMMITTED);
  }

  @Test
  void onlyThePlannedReadsFail() {
    faulty.failNextReads(2);

    assertThatThrownBy(faulty.head(tenant.id())::join).hasCauseInstanceOf(StoreException.class);
    assertThatThrownBy(faulty.read(tenant.id(), 0, 1)::join)
        .hasCauseInstanceOf(StoreException.class);
    assertThat(faulty.head(tenant.id()).join()).isEqualTo(Head.EMPTY);
  }

  @Test
  void aDisconnectedStoreTakesNothingUntilItHeals() {
    faulty.disconnect();
    assertThat(faulty.head(tenant.id())).isCompletedExceptionally();
    assertThat(faulty.trim(tenant.id(), 0)).isCompletedExceptionally();
    assertThat(faulty.commit(commit).join()).isEqualTo(CommitOutcome.UNAVAILABLE);

    faulty.heal();
    assertThat(faulty.commit(commit).join()).isEqualTo(CommitOutcome.COMMITTED);
  }

  @Test
  void wakeUpsAreDroppedUntilItHeals() {
    List<TenantId> woken = new CopyOnWriteArrayList<>();
    faulty.onGrowth(woken::add);

    faulty.dropWakeUps();
    tenant.draft().events(1).commit();
    faulty.heal();
    tenant.draft().events(1).commit();

    assertThat(woken).containsExactly(tenant.id());
  }
}
