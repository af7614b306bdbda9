package dev.tagyard.contract.port;

import static dev.tagyard.contract.port.Samples.document;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.SharedSandbox;
import dev.tagyard.domain.Change;
import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.Document;
import dev.tagyard.port.Head;
import dev.tagyard.port.LogPage;
import dev.tagyard.port.TagRepository;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Phaser;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Writers that race, on one node and on two. */
public interface RaceContract extends TenantContract {
  @Test
  default void ofTheCommitsOnOneBaseOnlyOneSucceeds(TestTenant tenant, SharedSandbox shared) {
    for (int round = 0; round < 3; round++) {
      int firstNumber = 100 * round;
      List<Commit> commits =
          writers().mapToObj(i -> tenant.draft().oneOfEach(firstNumber + i).build()).toList();

      List<CommitOutcome> outcomes = race(shared, (node, i) -> node.commit(commits.get(i)));

      assertThat(outcomes)
          .containsOnlyOnce(CommitOutcome.COMMITTED)
          .containsOnly(CommitOutcome.COMMITTED, CommitOutcome.CONFLICT);
      tenant.expect(commits.get(outcomes.indexOf(CommitOutcome.COMMITTED)));
    }
    tenant.assertStored();
  }

  @Test
  default void aCommitThatRacesItsOwnRepeatIsAppliedOnce(TestTenant tenant, SharedSandbox shared) {
    tenant.draft().commit();
    Commit commit = tenant.draft().oneOfEach(1).build();

    List<CommitOutcome> outcomes = race(shared, (node, i) -> node.commit(commit));

    assertThat(outcomes).contains(CommitOutcome.COMMITTED);
    tenant.expect(commit);
    tenant.assertStored();
  }

  @Test
  default void ofRacingClaimsOneWinsAndAllSeeIt(TestTenant tenant, SharedSandbox shared) {
    tenant.draft().commit();

    List<Head> heads = race(shared, (node, i) -> node.swapClaim(tenant.id(), null, "claim-" + i));

    assertThat(tenant.head().claim()).isNotNull();
    assertThat(heads).containsOnly(tenant.head());
  }

  @Test
  default void ofRacingSwapsOfADocumentOneWins(TestTenant tenant, SharedSandbox shared) {
    tenant.draft().commit();
    TenantId id = tenant.id();
    for (String round : List.of("created-", "replaced-")) {
      Document before = tenant.repository().document(id, Samples.KIND, "a").join().orElse(null);

      List<Boolean> swapped =
          race(
              shared,
              (node, i) -> node.swapDocument(id, new Change<>(before, document("a", round + i))));

      assertThat(swapped).containsOnlyOnce(true);
      assertThat(tenant.repository().document(id, Samples.KIND, "a").join())
          .contains(document("a", round + swapped.indexOf(true)));
    }
  }

  @Test
  default void tenantsThatCommitAtOnceDoNotConflict(SharedSandbox shared) {
    List<TestTenant> tenants =
        writers().mapToObj(i -> new TestTenant(shared.firstNode(), shared.freshTenant())).toList();
    List<Commit> commits =
        tenants.stream().map(tenant -> tenant.draft().events(2).build()).toList();

    assertThat(race(shared, (node, i) -> node.commit(commits.get(i))))
        .containsOnly(CommitOutcome.COMMITTED);

    writers()
        .forEach(i -> assertThat(tenants.get(i).eventsAfter(0)).isEqualTo(commits.get(i).events()));
  }

  /** A store that blocked its caller would here be waiting for its own thread. */
  @Test
  default void aCallCanBeMadeWhereAnotherCompletes(TestTenant tenant) {
    TagRepository repository = tenant.repository();
    Commit commit = tenant.draft().events(1).build();

    CompletableFuture<LogPage> chain =
        repository
            .head(tenant.id())
            .thenCompose(head -> repository.commit(commit))
            .thenCompose(outcome -> repository.swapClaim(tenant.id(), null, "mine"))
            .thenCompose(head -> repository.head(tenant.id()))
            .thenCompose(head -> tenant.store().events().read(tenant.id(), 0, 1));

    assertThat(chain.join().events()).isEqualTo(commit.events());
  }

  private IntStream writers() {
    return IntStream.range(0, factory().sizes().writers());
  }

  /** Each writer makes its call from a thread of its own, half of them through each node. */
  private <T> List<T> race(
      SharedSandbox shared, BiFunction<TagRepository, Integer, CompletableFuture<T>> call) {
    var nodes = List.of(shared.firstNode().repository(), shared.secondNode().repository());
    var start = new Phaser(factory().sizes().writers());
    Executor ownThread = task -> new Thread(task, "racing-writer").start();
    List<CompletableFuture<T>> calls =
        writers()
            .mapToObj(
                i ->
                    CompletableFuture.supplyAsync(start::arriveAndAwaitAdvance, ownThread)
                        .thenCompose(phase -> call.apply(nodes.get(i % 2), i)))
            .toList();
    return calls.stream().map(CompletableFuture::join).toList();
  }
}
