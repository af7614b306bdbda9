package dev.tagyard.contract.port;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.Head;
import dev.tagyard.port.TagRepository;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The one conditional write. */
public interface CommitContract extends TenantContract {
  @Test
  default void aCommitStoresItsChangesEventsAndHead(TestTenant tenant) {
    tenant.draft().oneOfEach(1).commit();
    tenant.draft().oneOfEach(2).commit();

    tenant.assertStored();
  }

  @Test
  default void aCommitOnAStaleVersionWritesNothing(TestTenant tenant) {
    Commit first = tenant.draft().oneOfEach(1).commit();
    Commit stale =
        tenant
            .draft()
            .oneOfEach(2)
            .delete(first.changes().tags().get(0).latest())
            .delete(first.changes().taggings().get(0).latest())
            .delete(first.changes().documents().get(0).latest())
            .build();
    tenant.draft().commit();

    assertThat(tenant.send(stale)).isEqualTo(CommitOutcome.CONFLICT);
    tenant.assertStored();
  }

  @Test
  default void aTenantHasOnlyOneFirstCommit(TestTenant tenant) {
    Commit late = tenant.draft().oneOfEach(1).build();
    tenant.draft().commit();

    assertThat(tenant.send(late)).isEqualTo(CommitOutcome.CONFLICT);
    tenant.assertStored();
  }

  @Test
  default void anUnknownTenantRefusesACommitOnAnyVersion(TestTenant tenant) {
    Head neverStored = tenant.draft().build().next();
    Commit draft = tenant.draft().oneOfEach(1).build();
    var commit =
        new Commit(tenant.id(), neverStored, draft.next(), draft.changes(), draft.events());

    assertThat(tenant.send(commit)).isEqualTo(CommitOutcome.CONFLICT);
    tenant.assertStored();
  }

  /** A store that recognises the repeat of its latest commit may call it committed. */
  @Test
  default void aCommitThatIsSentAgainIsNotAppliedTwice(TestTenant tenant) {
    Commit first = tenant.draft().oneOfEach(1).commit();
    assertThat(tenant.repository().commit(first).join())
        .isIn(CommitOutcome.CONFLICT, CommitOutcome.COMMITTED);
    Commit second = tenant.draft().oneOfEach(2).commit();
    tenant.draft().delete(second.changes().taggings().get(0).latest()).commit();

    assertThat(tenant.repository().commit(second).join())
        .isIn(CommitOutcome.CONFLICT, CommitOutcome.COMMITTED);
    tenant.assertStored();
  }

  @Test
  default void aCommitThatAClaimRefusedCanBeSentAgain(TestTenant tenant) {
    tenant.draft().commit();
    Commit commit = tenant.draft().oneOfEach(1).build();
    tenant.swapClaim(null, "theirs");
    assertThat(tenant.send(commit)).isEqualTo(CommitOutcome.CONFLICT);
    tenant.swapClaim("theirs", null);

    tenant.commit(commit);

    tenant.assertStored();
  }

  @Test
  default void readingAnEmptySetFindsNothing(TestTenant tenant) {
    tenant.draft().oneOfEach(1).commit();
    TagRepository repository = tenant.repository();

    assertThat(repository.tags(tenant.id(), Set.of()).join()).isEmpty();
    assertThat(repository.tagsNamed(tenant.id(), Set.of()).join()).isEmpty();
    assertThat(repository.counts(tenant.id(), Set.of()).join()).isEmpty();
    assertThat(repository.entities(tenant.id(), Set.of()).join()).isEmpty();
    assertThat(repository.taggings(tenant.id(), Set.of()).join()).isEmpty();
  }
}
