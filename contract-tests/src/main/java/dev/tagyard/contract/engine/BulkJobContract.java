package dev.tagyard.contract.engine;

import static dev.tagyard.contract.engine.Deals.deal;
import static dev.tagyard.contract.engine.Deals.deals;
import static dev.tagyard.contract.engine.Outcomes.assertRefused;
import static dev.tagyard.contract.engine.Outcomes.awaitJob;
import static dev.tagyard.contract.engine.Outcomes.eventually;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.fault.ForwardingStore;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.search.Bulk;
import dev.tagyard.domain.search.Search;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.BatchStep;
import dev.tagyard.domain.tagging.Remove;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import dev.tagyard.engine.event.EventQuery;
import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.Pace;
import dev.tagyard.port.Store;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** A bulk change beside other writes, faults and its cancellation. */
public interface BulkJobContract extends NodeContract {
  @Test
  default void anEntityThatStopsMatchingAfterTheSearchIsLeftAlone(Nodes nodes) {
    Tenant quiet = tagged(nodes, 3);
    var started = quiet.bulk(Bulk.apply(Search.where("lead"), Apply.tags("called")));
    started.join();
    quiet.tags().update("lead", TagEdit.named("prospect")).join();
    var gate = new FirstStep(nodes.openStore());
    Tenant acme = nodes.startOn(gate, UnaryOperator.identity()).tenant(Nodes.TENANT);
    gate.arrived.join();

    quiet.remove(deal(1), Remove.tags("prospect")).join();
    gate.released.complete(null);
    Job job = awaitJob(acme, started);

    assertThat(List.of(job.processed(), job.changed())).containsExactly(3L, 2L);
    assertThat(acme.entities(Search.where("called")).join().items())
        .containsExactly(deal(0), deal(2));
  }

  @Test
  default void aStepThatWasUnderWayChangesNothingOnceTheJobIsCancelled(Nodes nodes) {
    Tenant quiet = tagged(nodes, 3);
    Job job = quiet.bulk(Bulk.remove(Search.everything(), Remove.tags("lead"))).join();
    var gate = new FirstStep(nodes.openStore());
    Tenant acme = nodes.startOn(gate, UnaryOperator.identity()).tenant(Nodes.TENANT);
    gate.arrived.join();

    Job cancelled = quiet.cancelJob(job.id()).join();
    gate.released.complete(null);
    acme.apply(deal(9), Apply.tags("behind the step")).join();

    assertThat(cancelled.status()).isEqualTo(Job.Status.CANCELLED);
    assertThat(acme.job(job.id()).join()).isEqualTo(cancelled);
    assertThat(acme.entities(Search.where("lead")).join().items()).hasSize(3);
    assertRefused(Code.INVALID_REQUEST, quiet.cancelJob(quiet.tags().delete("lead").join().id()));
  }

  @Test
  default void anotherNodeGoesOnWhereOneStoppedAndRepeatsNothing(Nodes nodes, TestClock clock) {
    Tenant quiet = tagged(nodes, 8);
    var started =
        quiet.bulk(
            Bulk.apply(Search.where("lead"), Apply.tags("warm").activeFor(Duration.ofDays(9))));
    String id = started.join().id();
    Tagyard dying = nodes.startOn(new OneSmallCommit(nodes.openStore()), UnaryOperator.identity());
    long done = eventually(() -> quiet.job(id), job -> job.processed() > 0).processed();
    nodes.stop(dying);
    clock.advance(Duration.ofDays(1)); // A repeated apply would now move its tagging's end.

    Job job = awaitJob(nodes.tenant(), started);

    assertThat(done).isLessThan(8);
    assertThat(List.of(job.processed(), job.changed())).containsExactly(8L, 8L);
    assertThat(quiet.events(EventQuery.ALL.types("tagging.updated")).join().items()).isEmpty();
  }

  /** Holds back the first commit that changes a tagging. */
  final class FirstStep extends ForwardingStore {
    private final CompletableFuture<Void> arrived = new CompletableFuture<>();
    private final CompletableFuture<Void> released = new CompletableFuture<>();

    private FirstStep(Store store) {
      super(store);
    }

    @Override
    public CompletableFuture<CommitOutcome> commit(Commit commit) {
      return !commit.changes().taggings().isEmpty() && arrived.complete(null)
          ? released.thenCompose(unused -> super.commit(commit))
          : super.commit(commit);
    }
  }

  /** Takes one commit, of a few records, and is then unavailable. */
  final class OneSmallCommit extends ForwardingStore {
    private final AtomicBoolean used = new AtomicBoolean();

    private OneSmallCommit(Store store) {
      super(store);
    }

    @Override
    public Pace pace() {
      return new Pace(12, super.pace().duePoll(), super.pace().logPoll());
    }

    @Override
    public CompletableFuture<CommitOutcome> commit(Commit commit) {
      return used.get() || (!commit.events().isEmpty() && used.getAndSet(true))
          ? completedFuture(CommitOutcome.UNAVAILABLE)
          : super.commit(commit);
    }
  }

  private static Tenant tagged(Nodes nodes, int count) {
    Tenant quiet = nodes.startQuiet().tenant(Nodes.TENANT);
    quiet.batch(List.of(new BatchStep(Apply.tags("lead"), deals(count)))).join();
    return quiet;
  }
}
