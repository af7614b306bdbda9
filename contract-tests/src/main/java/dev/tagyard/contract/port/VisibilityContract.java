package dev.tagyard.contract.port;

import static dev.tagyard.contract.port.Samples.DEAL;
import static dev.tagyard.contract.port.Samples.tagId;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tagyard.contract.SharedSandbox;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tally;
import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.TagRepository;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What one node sees of another's writes, afterwards and meanwhile. */
public interface VisibilityContract extends TenantContract {
  @Test
  default void anAcknowledgedWriteIsSeenAtOnceOnAnotherNode(TestTenant here, SharedSandbox shared) {
    TestTenant there = here.on(shared.secondNode());
    Commit first = here.draft().oneOfEach(1).build();
    there.assertStored();

    here.commit(first);
    there.assertStored();

    there.draft().oneOfEach(2).put(Samples.tag(1, "renamed")).commit();
    there.swap(null, Samples.document("lease", "v1"));
    there.swapClaim(null, "theirs");
    there.trim(1);
    here.assertStored();
  }

  @Test
  default void onceTheHeadShowsACommitAllOfItIsSeen(TestTenant tenant, SharedSandbox shared) {
    TestTenant reader = tenant.on(shared.secondNode());
    Commit commit = wide(tenant);

    CompletableFuture<CommitOutcome> outcome = tenant.repository().commit(commit);
    watchUntil(() -> outcome.isDone() || !reader.head().isEmpty());

    reader.expect(commit);
    reader.assertStored();
    assertThat(outcome.join()).isEqualTo(CommitOutcome.COMMITTED);
  }

  @Test
  default void onceAnyPartOfACommitIsSeenTheHeadShowsIt(SharedSandbox shared) {
    List<Predicate<TestTenant>> glimpses =
        List.of(
            reader -> !reader.read(0, 1).events().isEmpty(),
            reader -> !reader.counts(tagId(1)).isEmpty(),
            reader -> !reader.scan(Range.of(Keyspace.BY_TAGGER).limit(1)).isEmpty());
    for (Predicate<TestTenant> glimpse : glimpses) {
      var tenant = new TestTenant(shared.firstNode(), shared.freshTenant());
      TestTenant reader = tenant.on(shared.secondNode());
      Commit commit = wide(tenant);

      CompletableFuture<CommitOutcome> outcome = tenant.repository().commit(commit);
      watchUntil(() -> outcome.isDone() || glimpse.test(reader));

      assertThat(reader.head()).isEqualTo(commit.next());
      assertThat(outcome.join()).isEqualTo(CommitOutcome.COMMITTED);
    }
  }

  @Test
  default void aRecordThatIsBeingRewrittenIsReadWhole(TestTenant tenant, SharedSandbox shared) {
    TagRepository reader = shared.secondNode().repository();
    tenant.draft().put(summary(0)).put(tag(0)).commit();

    for (int i = 1; i <= factory().sizes().writers(); i++) {
      Commit commit = tenant.draft().put(summary(i)).put(tag(i)).build();
      var outcome = tenant.repository().commit(commit);
      var summaries = reader.entities(tenant.id(), Set.of(DEAL));
      var tags = reader.tags(tenant.id(), Set.of(tagId(1)));

      assertThat(summaries.join()).isIn(List.of(summary(i - 1)), List.of(summary(i)));
      assertThat(tags.join()).isIn(List.of(tag(i - 1)), List.of(tag(i)));
      assertThat(outcome.join()).isEqualTo(CommitOutcome.COMMITTED);
      tenant.expect(commit);
    }
  }

  /** Wide enough to take a while, and more than one step on a store that needs steps. */
  private Commit wide(TestTenant tenant) {
    int size = factory().sizes().bulk() / 5;
    Draft draft = tenant.draft().events(size);
    IntStream.range(0, size).forEach(i -> draft.put(Samples.tagging(DEAL, 1, "tagger-" + i)));
    return draft.build();
  }

  private static void watchUntil(Callable<Boolean> condition) {
    await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(5))
        .atMost(Duration.ofSeconds(90))
        .until(condition);
  }

  private static EntitySummary summary(int edition) {
    return new EntitySummary(
        DEAL,
        Map.of(tagId(edition), new Tally(1, 1)),
        JsonText.of("{\"edition\":" + edition + "}"),
        Set.of("rule-" + edition),
        null,
        Samples.at(edition),
        "event-" + edition);
  }

  private static Tag tag(int edition) {
    return Samples.tag(1, "name-" + edition, "alias-" + edition);
  }
}
