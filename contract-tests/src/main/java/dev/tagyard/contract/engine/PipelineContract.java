package dev.tagyard.contract.engine;

import static dev.tagyard.contract.engine.Deals.deal;
import static dev.tagyard.contract.engine.Outcomes.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.fault.CommitFault;
import dev.tagyard.contract.fault.HeldCommit;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.BatchResult;
import dev.tagyard.domain.tagging.Forget;
import dev.tagyard.engine.Tenant;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** A batch that is decided while the commit before it is in flight ends as if it had waited. */
public interface PipelineContract extends NodeContract {
  @Test
  default void aSecondBatchSeesTheTagsTaggingsAndCountsOfAHeldCommit(Nodes nodes) {
    TwoBatches node = TwoBatches.on(nodes);
    HeldCommit held = node.faults().holdNextCommit();
    node.first(held);
    var second = node.second(Apply.tags("a").by("ann"));
    assertThat(second).isNotDone();
    held.release();

    assertThat(second.join()).allMatch(result -> result.refusal() == null);
    assertThat(counts(node.tenant())).isEqualTo(new TagCounts(2, 2));
    assertThat(Logs.of(node))
        .extracting(Envelope::type)
        .containsExactly("tag.created", "tagging.applied", "tagging.applied");
    assertThat(node.faults().commitAttempts()).isEqualTo(2);
  }

  @Test
  default void aSecondBatchCountsACommitOnceThoughItsReadsSawIt(Nodes nodes) {
    TwoBatches node = TwoBatches.on(nodes);
    node.tenant().apply(deal(3), Apply.tags("a")).join();
    HeldCommit held = node.faults().holdNextReply();
    node.first(held);
    var second = node.second(Apply.tags("a").by("bob"));
    held.release();

    second.join();
    assertThat(counts(node.tenant())).isEqualTo(new TagCounts(3, 4));
  }

  @Test
  default void aSecondBatchFindsTheKeysOfAHeldCommitByRange(Nodes nodes) {
    TwoBatches node = TwoBatches.on(nodes);
    HeldCommit held = node.faults().holdNextCommit();
    node.first(held);
    var second = node.second(new Forget());
    held.release();

    second.join();
    assertThat(counts(node.tenant())).isEqualTo(TagCounts.ZERO);
    assertThat(node.scan(node.tenant().id(), Range.of(Keyspace.BY_TAGGER)).join()).isEmpty();
  }

  @Test
  default void aSecondBatchIsDecidedAgainWhenTheFirstLosesARace(Nodes nodes, Tenant elsewhere) {
    TwoBatches node = TwoBatches.on(nodes);
    node.tenant().apply(deal(3), Apply.tags("a")).join();
    HeldCommit held = node.faults().holdNextCommit();
    node.first(held);
    var second = node.second(Apply.tags("a").by("bob"));
    elsewhere.apply(deal(1), Apply.tags("a").by("cy")).join();
    assertThat(held.release().join()).isEqualTo(CommitOutcome.CONFLICT);

    second.join();
    assertThat(elsewhere.entity(deal(1)).join().tags().get(0).taggers()).isEqualTo(3);
    assertThat(counts(elsewhere)).isEqualTo(new TagCounts(3, 5));
  }

  @Test
  default void aSecondBatchIsSentOnceTheFirstsLostReplyIsMadeUpFor(Nodes nodes) {
    TwoBatches node = TwoBatches.on(nodes);
    node.faults().failNextCommit(CommitFault.REPLY_LOST);
    HeldCommit resent = node.faults().holdNextCommit();
    node.first(resent);
    var second = node.second(Apply.tags("a").by("bob"));
    resent.release();

    second.join();
    assertThat(counts(node.tenant())).isEqualTo(new TagCounts(2, 3));
  }

  @Test
  default void aSecondBatchIsNeverWrittenWhenTheFirstStaysUnknown(Nodes nodes, Tenant elsewhere) {
    TwoBatches node = TwoBatches.on(nodes);
    node.faults().failNextCommit(CommitFault.REPLY_LOST);
    HeldCommit resent = node.faults().holdNextCommit();
    var first = node.first(resent);
    var second = node.second(Apply.tags("a").by("bob"));
    node.faults().disconnect();
    resent.release();

    assertRefused(Code.OUTCOME_UNKNOWN, first);
    assertThat(second.join())
        .extracting(BatchResult::refusal)
        .extracting(Refusal::code)
        .containsOnly(Code.STORE_UNAVAILABLE);
    assertThat(counts(elsewhere)).isEqualTo(new TagCounts(1, 1));
  }

  private static @Nullable TagCounts counts(Tenant tenant) {
    return tenant.tags().get("a").join().counts();
  }
}
