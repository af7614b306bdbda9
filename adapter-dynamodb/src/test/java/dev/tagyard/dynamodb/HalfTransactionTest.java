package dev.tagyard.dynamodb;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.port.Samples;
import dev.tagyard.contract.port.TestTenant;
import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Commit;
import dev.tagyard.port.DueHint;
import dev.tagyard.port.LogPage;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Reads while the items of a transaction become visible one by one. */
class HalfTransactionTest {
  private static final TenantId ACME = TenantId.of("acme");

  @AutoClose private final TableSandbox sandbox = new TableSandbox(Layer.NONE);
  private final TestTenant tenant = new TestTenant(sandbox.open(), ACME);

  @Test
  void onceARecordHasBeenSeenTheHeadDoesNotTrailIt() {
    var half = new HalfTransaction(key -> !key.equals(Layout.head(ACME)));
    Commit commit = tenant.draft().oneOfEach(1).build();
    TestTenant reader = readerOf(half, commit);

    assertThat(reader.tagsNamed("name-1")).hasSize(1);

    assertThat(half.finishDuring(reader.repository().head(ACME))).isEqualTo(commit.next());
  }

  @Test
  void aHeadIsNotShownBeforeTheRecordsOfItsCommit() {
    var half = new HalfTransaction(Layout.head(ACME)::equals);
    Commit commit = tenant.draft().oneOfEach(1).build();
    TestTenant reader = readerOf(half, commit);

    assertThat(half.finishDuring(reader.repository().head(ACME))).isEqualTo(commit.next());

    reader.expect(commit);
    reader.assertStored();
  }

  @Test
  void theLogStopsAtAGapAndWaitsAtOneThatComesFirst() {
    var half = new HalfTransaction(key -> !key.equals(Layout.event(ACME, 2)));
    Commit commit = tenant.draft().events(3).build();
    TestTenant reader = readerOf(half, commit);

    assertThat(reader.read(0, 10).events()).isEqualTo(commit.events().subList(0, 1));

    LogPage rest = half.finishDuring(reader.store().events().read(ACME, 1, 10));
    assertThat(rest.events()).isEqualTo(commit.events().subList(1, 3));
  }

  @Test
  void aJournalIsNotTakenOverWhileItsLastTransactionIsLanding() {
    var half = new HalfTransaction(key -> !key.equals(Layout.event(ACME, 1)));
    Commit commit = tenant.draft().events(150).build();
    TestTenant reader = readerOf(half, commit);

    assertThat(half.finishDuring(reader.repository().head(ACME))).isEqualTo(commit.next());

    reader.expect(commit);
    reader.assertStored();
  }

  @Test
  void aHintThatIsBeingMovedIsListedOnce() {
    var late = new DueHint(ACME, "jobs", Samples.at(60), "first");
    var early = new DueHint(ACME, "jobs", Samples.NOON, "second");
    tenant.repository().markDue(late).join();
    var half = new HalfTransaction(key -> !key.equals(Layout.queued(late)));

    sandbox.openBehind(half).repository().markDue(early);
    half.awaitHalfway();

    assertThat(tenant.repository().due(Samples.at(60), 10).join()).containsExactly(early);
  }

  /** Another node, once one has got halfway through the commit. */
  private TestTenant readerOf(HalfTransaction half, Commit commit) {
    sandbox.openBehind(half).repository().commit(commit);
    half.awaitHalfway();
    return tenant.on(sandbox.openBehind(half));
  }
}
