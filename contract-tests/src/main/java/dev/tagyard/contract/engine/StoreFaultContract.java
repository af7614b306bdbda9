package dev.tagyard.contract.engine;

import static dev.tagyard.contract.engine.Deals.deal;
import static dev.tagyard.contract.engine.Outcomes.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.fault.CommitFault;
import dev.tagyard.contract.fault.HeldCommit;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.Remove;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.Envelope;
import org.junit.jupiter.api.Test;

/** What a caller is told when the store fails is true, and no write is decided twice. */
public interface StoreFaultContract extends NodeContract {
  @Test
  default void aLostRequestOrReplyIsCommittedExactlyOnce(Nodes nodes) {
    FaultyNode node = nodes.startFaulty(Tagyard.Builder::withoutBackgroundWork);
    node.store().failNextCommit(CommitFault.REQUEST_LOST);
    node.tenant().apply(deal(1), Apply.tags("a")).join();
    node.store().failNextCommit(CommitFault.REPLY_LOST);
    node.tenant().tags().create(TagEdit.named("b")).join();

    assertThat(Logs.of(node.store()))
        .extracting(Envelope::type)
        .containsExactly("tag.created", "tagging.applied", "tag.created");
  }

  @Test
  default void aCommitThatLandedUnseenIsFoundInTheLogBehindAnothers(Nodes nodes, Tenant elsewhere) {
    FaultyNode node = nodes.startFaulty(Tagyard.Builder::withoutBackgroundWork);
    node.store().failNextCommit(CommitFault.REPLY_LOST);
    HeldCommit resent = node.store().holdNextCommit();
    var applied = node.tenant().apply(deal(1), Apply.tags("a"));
    resent.arrival().join();
    elsewhere.remove(deal(1), Remove.tags("a")).join();
    resent.release();

    assertThat(applied.join().tagNames()).containsExactly("a");
    assertThat(elsewhere.entity(deal(1)).join().tags())
        .as("deciding again would put it back")
        .isEmpty();
  }

  @Test
  default void aCommitThatWasOvertakenUnseenIsDecidedAgainAndCannotLandLate(
      Nodes nodes, Tenant elsewhere) {
    FaultyNode node = nodes.startFaulty(Tagyard.Builder::withoutBackgroundWork);
    HeldCommit late = node.store().landNextCommitLate();
    HeldCommit resent = node.store().holdNextCommit();
    var applied = node.tenant().apply(deal(1), Apply.tags("a"));
    resent.arrival().join();
    elsewhere.apply(deal(1), Apply.tags("b")).join();
    resent.release();

    assertThat(applied.join().tagNames()).containsExactly("a", "b");
    assertThat(late.release().join()).isEqualTo(CommitOutcome.CONFLICT);
  }

  @Test
  default void aStoreThatFallsSilentDuringACommitLeavesItsOutcomeUnknown(Nodes nodes) {
    FaultyNode node = nodes.startFaulty(Tagyard.Builder::withoutBackgroundWork);
    node.store().failNextCommit(CommitFault.REPLY_LOST);
    HeldCommit resent = node.store().holdNextCommit();
    var applied = node.tenant().apply(deal(1), Apply.tags("a"));
    resent.arrival().join();
    var neverSent = node.tenant().apply(deal(2), Apply.tags("a"));
    node.store().disconnect();
    resent.release();

    assertRefused(Code.OUTCOME_UNKNOWN, applied);
    assertRefused(Code.STORE_UNAVAILABLE, neverSent);
  }

  @Test
  default void whileTheStoreIsAwayNothingIsWrittenAndAfterwardsCallsSucceed(Nodes nodes) {
    FaultyNode node = nodes.startFaulty(Tagyard.Builder::withoutBackgroundWork);
    Tenant acme = node.tenant();
    node.store().failNextCommit(CommitFault.REFUSED);
    assertRefused(Code.STORE_UNAVAILABLE, acme.apply(deal(1), Apply.tags("refused")));
    node.store().disconnect();
    assertRefused(Code.STORE_UNAVAILABLE, acme.apply(deal(1), Apply.tags("unreachable")));
    assertRefused(Code.STORE_UNAVAILABLE, acme.entity(deal(1)));
    assertRefused(Code.STORE_UNAVAILABLE, node.tagyard().ping());
    node.store().heal();

    assertThat(acme.apply(deal(1), Apply.tags("a")).join().tagNames()).containsExactly("a");
    assertRefused(Code.NOT_FOUND, acme.tags().get("refused"));
  }
}
