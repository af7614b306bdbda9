package dev.tagyard.contract.port;

import static dev.tagyard.contract.port.Samples.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.domain.schedule.Times;
import dev.tagyard.port.Changes;
import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.Head;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Heads, and the claims on them. */
public interface HeadContract extends TenantContract {
  @Test
  default void anUnknownTenantHasTheEmptyHead(TestTenant tenant) {
    assertThat(tenant.head()).isEqualTo(Head.EMPTY);
  }

  @Test
  default void aCommitReplacesEveryFieldOfTheHeadWhateverItSays(TestTenant tenant) {
    var heads =
        List.of(
            new Head("v9", 0, Times.MAX, at(5), 1L << 40, "c1", "s1", Head.Phase.RESTORING, null),
            new Head("v2", 0, at(1), Instant.EPOCH, 7, "c2", "", Head.Phase.ERASING, null),
            new Head("v1", 0, Instant.EPOCH, null, 0, "", "s2", Head.Phase.OPEN, null, 5));
    Head base = Head.EMPTY;
    for (Head next : heads) {
      tenant.commit(new Commit(tenant.id(), base, next, Changes.NONE, List.of()));

      assertThat(tenant.head()).isEqualTo(next);
      base = next;
    }
  }

  @Test
  default void aClaimIsSetPassedOnAndClearedWithoutChangingTheVersion(TestTenant tenant) {
    Head head = tenant.draft().events(1).commit().next();

    assertThat(tenant.swapClaim(null, "mine")).isEqualTo(head.withClaim("mine"));
    assertThat(tenant.head()).isEqualTo(head.withClaim("mine"));
    assertThat(tenant.swapClaim("mine", "yours")).isEqualTo(head.withClaim("yours"));
    assertThat(tenant.swapClaim("yours", null)).isEqualTo(head);
    assertThat(tenant.head()).isEqualTo(head);
  }

  @Test
  default void aClaimThatIsNotTheExpectedOneStaysAndIsReported(TestTenant tenant) {
    Head head = tenant.draft().commit().next();
    assertThat(tenant.swapClaim("lapsed", "mine")).isEqualTo(head);

    tenant.swapClaim(null, "theirs");

    assertThat(tenant.swapClaim(null, "mine")).isEqualTo(head.withClaim("theirs"));
    assertThat(tenant.swapClaim("lapsed", null)).isEqualTo(head.withClaim("theirs"));
    assertThat(tenant.head()).isEqualTo(head.withClaim("theirs"));
  }

  @Test
  default void anUnknownTenantTakesNoClaim(TestTenant tenant) {
    assertThat(tenant.swapClaim(null, "mine")).isEqualTo(Head.EMPTY);
    assertThat(tenant.head()).isEqualTo(Head.EMPTY);

    tenant.draft().commit();
  }

  @Test
  default void anotherWritersClaimRefusesACommit(TestTenant tenant) {
    tenant.draft().commit();
    Commit withNoClaim = tenant.draft().oneOfEach(1).build();
    tenant.swapClaim(null, "mine");
    Commit withALostClaim = tenant.draft().oneOfEach(2).build();
    tenant.swapClaim("mine", "theirs");

    assertThat(tenant.send(withNoClaim)).isEqualTo(CommitOutcome.CONFLICT);
    assertThat(tenant.send(withALostClaim)).isEqualTo(CommitOutcome.CONFLICT);
    tenant.assertStored();
  }

  @Test
  default void theClaimantsCommitSucceedsAndClearsTheClaim(TestTenant tenant) {
    tenant.draft().commit();
    tenant.swapClaim(null, "mine");

    Commit commit = tenant.draft().events(1).commit();

    assertThat(commit.base().claim()).isEqualTo("mine");
    assertThat(tenant.head()).isEqualTo(commit.next());
  }

  @Test
  default void aCommitSucceedsAfterItsClaimWasCleared(TestTenant tenant) {
    tenant.draft().commit();
    tenant.swapClaim(null, "mine");
    Commit commit = tenant.draft().events(1).build();
    tenant.swapClaim("mine", null);

    assertThat(tenant.send(commit)).isEqualTo(CommitOutcome.COMMITTED);
  }

  @Test
  default void aClaimDoesNotExcuseAStaleVersion(TestTenant tenant) {
    tenant.draft().commit();
    tenant.swapClaim(null, "mine");
    Commit stale = tenant.draft().build();
    tenant.draft().commit();
    tenant.swapClaim(null, "mine");

    assertThat(tenant.send(stale)).isEqualTo(CommitOutcome.CONFLICT);
  }
}
