package dev.tagyard.dynamodb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.tagyard.contract.port.Draft;
import dev.tagyard.contract.port.Samples;
import dev.tagyard.contract.port.TestTenant;
import dev.tagyard.domain.Change;
import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Head;
import dev.tagyard.port.StoreException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.services.dynamodb.model.DynamoDbRequest;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItemsRequest;

/** Commits that are larger than a transaction. */
class JournalTest {
  private static final TenantId ACME = TenantId.of("acme");

  /** The journal's items in one batch, the transaction that moves the head, and three steps. */
  private static final int WRITES = 5;

  @AutoClose private final TableSandbox sandbox = new TableSandbox(Layer.NONE);
  private final TestTenant tenant = new TestTenant(sandbox.open(), ACME);

  /** Otherwise a commit would begin with one more request. */
  @BeforeEach
  void registerKeyspaces() {
    new KeyspaceRegistry(sandbox.table())
        .register(large().writes().stream().map(write -> write.key().keyspace()))
        .join();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, WRITES})
  void theNextReaderFindsAllOrNoneOfACommitThatStoppedAfterSoManyWrites(int writes) {
    tenant.draft().oneOfEach(1).commit();
    Commit commit = large();

    CommitOutcome outcome = sendDyingAfter(writes, commit);

    assertThat(outcome)
        .isEqualTo(
            switch (writes) {
              case 0 -> CommitOutcome.UNAVAILABLE;
              case WRITES -> CommitOutcome.COMMITTED;
              default -> CommitOutcome.UNKNOWN;
            });
    boolean headMoved = writes >= 2;
    assertThat(tenant.head()).isEqualTo(headMoved ? commit.next() : commit.base());
    if (headMoved) {
      tenant.expect(commit);
      assertThat(journalItems()).isEmpty();
    }
    tenant.assertStored();
  }

  @Test
  void readersThatRaceToFinishAJournalApplyEachStepOnce() {
    Commit commit = large();
    sendDyingAfter(2, commit);

    List<CompletableFuture<Head>> reads =
        Stream.generate(sandbox::open).limit(3).toList().stream()
            .flatMap(node -> Stream.generate(() -> node.repository().head(ACME)).limit(2))
            .toList();

    assertThat(reads).map(CompletableFuture::join).containsOnly(commit.next());
    tenant.expect(commit);
    tenant.assertStored();
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 4})
  void aStepWhoseReplyIsLostIsNotAppliedTwice(int transaction) {
    Layer lossy =
        Faults.striking(TransactWriteItemsRequest.class, n -> n == transaction, Faults.LOST_REPLY);

    tenant.on(sandbox.openBehind(lossy)).commit(large());

    tenant.assertStored();
  }

  @Test
  void nothingIsCommittedOnAnUnfinishedJournal() {
    Commit commit = large();
    sendDyingAfter(2, commit);
    tenant.expect(commit);
    Commit next = tenant.draft().events(1).build();

    assertThat(tenant.send(next)).isEqualTo(CommitOutcome.CONFLICT);

    tenant.head();
    tenant.commit(next);
    tenant.assertStored();
  }

  @Test
  void aLoserTakesItsJournalAway() {
    Commit stale = large();
    tenant.draft().events(1).commit();

    assertThat(tenant.send(stale)).isEqualTo(CommitOutcome.CONFLICT);

    assertThat(journalItems()).isEmpty();
  }

  @Test
  void trimmingSweepsAnAbandonedJournalOnceNoHeadCanNameIt() {
    tenant.draft().events(2).commit();
    sendDyingAfter(1, large());

    tenant.trim(1);
    assertThat(journalItems()).hasSize(3);

    tenant.draft().events(1).commit();
    tenant.trim(2);
    assertThat(journalItems()).isEmpty();
  }

  @Test
  void aRedactionSweepsAnAbandonedJournal() {
    tenant.draft().events(1).commit();
    sendDyingAfter(1, large());
    Envelope event = tenant.draft().events(1).commit().events().get(0);
    assertThat(journalItems()).isNotEmpty();

    tenant.replace(List.of(new Change<>(event, Samples.event(2, event.id(), "deal:x", "{}"))));

    assertThat(journalItems()).isEmpty();
  }

  @Test
  void aFirstCommitWhoseJournalWasErasedMeanwhileConflicts() {
    var resume = new CompletableFuture<Void>();
    Layer stalled =
        Faults.striking(
            TransactWriteItemsRequest.class,
            n -> n == 1,
            (request, next) -> resume.thenCompose(go -> next.send(request)));
    var outcome = sandbox.openBehind(stalled).repository().commit(large());
    await().until(() -> journalItems().size() == 3);

    tenant.erase();
    resume.complete(null);

    assertThat(outcome.join()).isEqualTo(CommitOutcome.CONFLICT);
    tenant.assertStored();
  }

  @Test
  void aMissingStepIsNamedAndTheHeadIsNotShown() {
    sendDyingAfter(2, large());
    sandbox.table().deleteAll(journalItems()).join();

    assertThatThrownBy(tenant::head)
        .cause()
        .isInstanceOf(StoreException.class)
        .hasMessageContainingAll("tenant 'acme'", "#3 is missing");
  }

  @Test
  void anErasureLeavesNoItemOfTheTenant() {
    tenant.commit(large());
    tenant.draft().oneOfEach(1).commit();
    tenant.trim(3);
    sendDyingAfter(1, tenant.draft().events(150).build());

    tenant.erase();

    assertThat(sandbox.tenantItems()).isEmpty();
  }

  /** About 330 actions. */
  private Commit large() {
    Draft draft = tenant.draft().events(110);
    IntStream.range(0, 30)
        .forEach(i -> draft.put(Samples.tagging(Samples.deal("d" + i / 2), i, "ann")));
    return draft.build();
  }

  /** Commits through a node that makes so many writes, and is then cut off for good. */
  private CommitOutcome sendDyingAfter(int writes, Commit commit) {
    Layer dying = Faults.striking(DynamoDbRequest.class, n -> n > writes, Faults.LOST_REQUEST);
    return sandbox.openBehind(dying).repository().commit(commit).join();
  }

  private List<Item> journalItems() {
    return sandbox.table().query(ItemRange.of(Layout.journals(ACME), 100)).join();
  }
}
