package dev.tagyard.contract.port;

import static dev.tagyard.contract.port.Samples.DEAL;
import static dev.tagyard.contract.port.Samples.deal;
import static dev.tagyard.contract.port.Samples.tagging;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.Store;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Commits beyond the store's budget, and reads of many keys. */
public interface OversizedCommitContract extends TenantContract {
  @Test
  default void aCommitBeyondTheBudgetIsStoredWholeAndDeletedWhole(TestTenant tenant) {
    Commit commit = oversized(tenant).commit();
    tenant.assertStored();

    Draft deletion = tenant.draft().delete(DEAL);
    commit.changes().taggings().forEach(change -> deletion.delete(change.latest()));
    deletion.commit();
    tenant.trim(commit.next().sequence() - 1);
    tenant.assertStored();
  }

  @Test
  default void anOversizedCommitThatConflictsWritesNothing(TestTenant tenant) {
    Commit stale = oversized(tenant).build();
    tenant.draft().events(1).commit();

    assertThat(tenant.send(stale)).isEqualTo(CommitOutcome.CONFLICT);
    tenant.assertStored();
  }

  @Test
  default void aCommitWhoseNodeGoesAwayLandsOnceWhenAnotherSendsItAgain(Sandbox sandbox) {
    var tenant = new TestTenant(sandbox.open(), TenantId.of("acme"));
    Store leaving = sandbox.open();
    Commit commit = oversized(tenant).build();

    CompletableFuture<CommitOutcome> interrupted = leaving.repository().commit(commit);
    leaving.close();
    CommitOutcome first = interrupted.join();
    CommitOutcome second = tenant.send(commit);

    assertThat(first).isNotEqualTo(CommitOutcome.CONFLICT);
    if (second != CommitOutcome.COMMITTED) {
      assertThat(first).isNotEqualTo(CommitOutcome.UNAVAILABLE);
      assertThat(tenant.head()).isEqualTo(commit.next());
      tenant.expect(commit);
    }
    tenant.assertStored();
  }

  @Test
  default void aSetOfAnySizeCanBeRead(TestTenant tenant) {
    Draft stored = tenant.draft();
    Draft neverSent = tenant.draft();
    for (int i = 0; i < 4 * factory().sizes().bulk(); i++) {
      Draft draft = i % 40 == 39 ? stored : neverSent;
      draft.put(Samples.tag(i, "name-" + i)).put(tagging(deal("d" + i), i, "ann"));
    }
    neverSent.build();

    stored.commit();

    tenant.assertStored();
  }

  /** One unit, as the engine would make it: one entity's taggings, and their events. */
  private Draft oversized(TestTenant tenant) {
    int taggings = factory().sizes().bulk();
    int events = Math.max(taggings, tenant.store().pace().commitBudget() + 1 - taggings);
    Draft draft = tenant.draft().events(events);
    IntStream.range(0, taggings).forEach(i -> draft.put(tagging(DEAL, i % 3, "tagger-" + i)));
    return draft;
  }
}
