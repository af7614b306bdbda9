package dev.tagyard.contract.engine;

import static dev.tagyard.contract.engine.Deals.deal;
import static dev.tagyard.contract.engine.Deals.writeEach;
import static dev.tagyard.contract.engine.Outcomes.assertRefused;
import static dev.tagyard.contract.engine.Outcomes.awaitSystemJob;
import static dev.tagyard.contract.engine.Outcomes.eventually;
import static dev.tagyard.contract.engine.Pages.count;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.fault.ForwardingStore;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Page;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.schedule.OnEnd;
import dev.tagyard.domain.search.Facet;
import dev.tagyard.domain.search.FacetSearch;
import dev.tagyard.domain.search.RankedEntity;
import dev.tagyard.domain.search.Search;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.Remove;
import dev.tagyard.engine.Caches;
import dev.tagyard.engine.NodeStats;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import dev.tagyard.port.LogPage;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** The index is a view of the log: never stale, and never beyond its memory. */
public interface IndexContract extends NodeContract {
  @Test
  default void afterAnotherNodesWriteAQuestionReadsOnlyTheHeadAndTheLog(Nodes nodes, Tenant acme) {
    var store = new WatchedStore(nodes.openStore());
    Tenant reader = awaiting(nodes.startOn(store, Tagyard.Builder::withoutBackgroundWork));
    writeEach(acme, 3, Apply.tags("a", "b"));
    assertThat(count(reader, "a AND b")).isEqualTo(3);
    store.takeReads();

    acme.remove(deal(0), Remove.tags("b")).join();

    assertThat(count(reader, "a AND b")).isEqualTo(2);
    assertThat(store.takeReads()).isEqualTo(2);
    assertThat(reader.facets(FacetSearch.where("a")).join().items())
        .extracting(Facet::count)
        .containsExactly(3L, 2L);
    assertThat(store.takeReads()).isEqualTo(1);
  }

  @Test
  default void afterItsOwnWritesAQuestionReadsOnlyTheHead(Nodes nodes, Tenant acme) {
    var store = new WatchedStore(nodes.openStore());
    Tenant own = awaiting(nodes.startOn(store, Tagyard.Builder::withoutBackgroundWork));
    writeEach(own, 3, Apply.tags("a", "b"));
    assertThat(count(own, "a AND b")).isEqualTo(3);
    own.remove(deal(0), Remove.tags("b")).join();
    own.remove(deal(1), Remove.tags("a")).join();
    store.takeReads();

    assertThat(count(own, "a AND b")).isEqualTo(1);
    assertThat(store.takeReads()).isEqualTo(1);

    acme.apply(deal(0), Apply.tags("b")).join();
    own.apply(deal(1), Apply.tags("a")).join();
    assertThat(count(own, "a AND b")).as("with another node's write between").isEqualTo(3);
  }

  @Test
  default void startsAndEndsReachTheIndexWithNoBackgroundWork(Nodes nodes, TestClock clock) {
    Tenant acme = awaiting(nodes.startQuiet());
    Duration minute = Duration.ofMinutes(1);
    acme.apply(deal(1), Apply.tags("a").activateAfter(minute).activeFor(minute).onEnd(OnEnd.KEEP))
        .join();

    assertThat(count(acme, "a")).isZero();
    clock.advance(minute);
    assertThat(count(acme, "a")).isEqualTo(1);
    clock.advance(minute);
    assertThat(count(acme, "a")).isZero();
  }

  @Test
  default void whileItIsBuiltTheStoreAnswersAndNoWriteIsMissed(Nodes nodes, Tenant acme) {
    var store = new WatchedStore(nodes.openStore());
    Tagyard node = nodes.startOn(store, Tagyard.Builder::withoutBackgroundWork);
    writeEach(acme, 3, Apply.tags("a"));
    CompletableFuture<Void> held = store.holdBuilds();

    assertThat(count(node.tenant(Nodes.TENANT), "a")).isEqualTo(3);
    store.awaitHeldBuild();
    acme.forget(deal(1)).join();
    acme.apply(deal(10), Apply.tags("a")).join();
    held.complete(null);

    assertThat(awaiting(node).entities(Search.where("a")).join().items())
        .containsExactly(deal(0), deal(10), deal(2));
    assertThat(node.stats().indexBuilds()).isEqualTo(1);
  }

  @Test
  default void theFirstCountExceedsTheWorkBudgetAndWaitsForNoBuild(Nodes nodes, Tenant acme) {
    var store = new WatchedStore(nodes.openStore());
    Tagyard node = nodes.startOn(store, frugal -> frugal.withoutBackgroundWork().workBudget(60));
    writeEach(acme, 40, Apply.tags("a", "b"));
    CompletableFuture<Void> held = store.holdBuilds();

    assertThat(count(node.tenant(Nodes.TENANT), "a AND b")).isEqualTo(40);

    store.awaitHeldBuild();
    held.complete(null);
    assertThat(count(awaiting(node), "a AND b")).isEqualTo(40);
    assertThat(node.stats().indexBuilds()).isEqualTo(1);
  }

  @Test
  default void aFirstCountOfTenTimesTheWorkBudgetWaitsForTheIndex(Nodes nodes, Tenant acme) {
    var store = new WatchedStore(nodes.openStore());
    Tagyard node = nodes.startOn(store, frugal -> frugal.withoutBackgroundWork().workBudget(1));
    writeEach(acme, 40, Apply.tags("a", "b"));
    CompletableFuture<Void> held = store.holdBuilds();

    var page = node.tenant(Nodes.TENANT).entities(Search.where("a AND b").counted());

    store.awaitHeldBuild();
    assertThat(page).isNotDone();
    held.complete(null);
    assertThat(count(awaiting(node), "a AND b")).isEqualTo(40);
  }

  @Test
  default void facetsBeyondTheWorkBudgetComeFromTheIndex(Nodes nodes, Tenant acme) {
    Tenant frugal = nodes.start(node -> node.workBudget(1)).tenant(Nodes.TENANT);
    writeEach(acme, 40, Apply.tags("a"));

    // On a slow store one step of the build can outlast a question's patience.
    Supplier<CompletableFuture<List<Facet>>> attempt =
        () ->
            frugal
                .facets(FacetSearch.where("a"))
                .thenApply(Page::items)
                .exceptionally(overloaded -> List.of());

    assertThat(eventually(attempt, facets -> !facets.isEmpty()))
        .extracting(Facet::count)
        .containsExactly(40L);
  }

  @Test
  default void itIsRebuiltWhenSequencesComeRoundAgain(Nodes nodes, Tenant acme) {
    Tenant reader = awaiting(nodes.startQuiet());
    acme.apply(deal(1), Apply.tags("a")).join();
    assertThat(count(reader, "")).isEqualTo(1);

    awaitSystemJob(nodes.first(), acme.erase());
    acme.apply(deal(2), Apply.tags("a")).join();
    assertThat(reader.entities(Search.everything()).join().items()).containsExactly(deal(2));

    awaitSystemJob(nodes.first(), acme.erase());
    writeEach(acme, 2, Apply.tags("a"));
    assertThat(reader.entities(Search.everything()).join().items())
        .containsExactly(deal(0), deal(1));
  }

  @Test
  default void itIsRebuiltWhenEventsThatItNeedsWereTrimmed(Nodes nodes, Tenant acme) {
    Tagyard node = nodes.startQuiet();
    Tenant reader = awaiting(node);
    acme.apply(deal(1), Apply.tags("a")).join();
    assertThat(count(reader, "a")).isEqualTo(1);

    acme.apply(deal(2), Apply.tags("a")).join();
    try (Store store = nodes.openStore()) {
      store.events().trim(acme.id(), store.repository().head(acme.id()).join().sequence()).join();
    }
    assertThat(count(reader, "a")).isEqualTo(2);
    acme.apply(deal(3), Apply.tags("a")).join();

    assertThat(count(reader, "a")).isEqualTo(3);
    assertThat(node.stats().indexBuilds()).isEqualTo(3);
  }

  @Test
  default void aFailedReadOfTheLogCostsNoRebuildAndGivesNoStaleAnswer(Nodes nodes, Tenant acme) {
    var failing = new AtomicBoolean();
    var store =
        new ForwardingStore(nodes.openStore()) {
          @Override
          public CompletableFuture<LogPage> read(TenantId tenant, long after, int limit) {
            return failing.get()
                ? CompletableFuture.failedFuture(new StoreException("as the test planned"))
                : super.read(tenant, after, 1);
          }
        };
    Tagyard node = nodes.startOn(store, Tagyard.Builder::withoutBackgroundWork);
    Tenant reader = awaiting(node);
    writeEach(acme, 1, Apply.tags("a"));
    assertThat(count(reader, "a")).isEqualTo(1);

    failing.set(true);
    writeEach(acme, 3, Apply.tags("a"));
    assertThat(count(reader, "a")).isEqualTo(3);
    failing.set(false);

    assertThat(count(reader, "a")).isEqualTo(3);
    assertThat(node.stats().indexBuilds()).isEqualTo(1);
  }

  @Test
  default void aTenantThatDoesNotFitIsAnsweredFromTheStoreOrToldWhyNot(Nodes nodes, Tenant acme) {
    Tagyard node = nodes.start(settings -> settings.indexMemory(3_000).workBudget(20));
    Tenant reader = awaiting(node);
    writeEach(acme, 40, Apply.tags("common"));
    writeEach(acme, 2, Apply.tags("rare"));

    assertThat(count(reader, "rare")).isEqualTo(2);
    assertThat(
            assertRefused(
                    Code.OVERLOADED, reader.entities(Search.where("common").counted().limit(1)))
                .detail())
        .contains("memory budget of 3000 bytes");
    assertIndexes(node, new NodeStats.Memory(0, 3_000), 0, 1);
  }

  @Test
  default void anIndexWithNoRoomForTimesStaysAndTheStoreAnswersByTime(Nodes nodes, Tenant acme) {
    writeEach(acme, 3, Apply.tags("a"));
    count(awaiting(nodes.first()), "a");
    long bytes = nodes.first().stats().indexMemory().used();
    Tagyard node = nodes.start(settings -> settings.indexMemory(bytes));

    assertThat(
            awaiting(node)
                .rankedEntities(Search.where("a"), RankedEntity.By.TAGGED_AT)
                .join()
                .items())
        .hasSize(3);
    assertIndexes(node, new NodeStats.Memory(bytes, bytes), 1, 1);
  }

  @Test
  default void anIdleTenantMakesRoomForABusyOne(Nodes nodes, Tenant acme, TestClock clock) {
    writeEach(acme, 3, Apply.tags("a"));
    writeEach(nodes.first().tenant("globex"), 3, Apply.tags("a"));
    count(awaiting(nodes.first()), "a");
    long one = nodes.first().stats().indexMemory().used();
    Tagyard node = nodes.start(settings -> settings.indexMemory(one * 3 / 2));
    count(awaiting(node), "a");

    clock.advance(Duration.ofMinutes(1));
    count(node.tenant("globex"), "a");
    count(node.tenant("globex"), "a");

    assertIndexes(node, new NodeStats.Memory(one, one * 3 / 2), 1, 2);
    clock.advance(Duration.ofHours(1));
    Caches.of(node).evictIdleIndexes();
    assertThat(node.stats().indexMemory().used()).isZero();
  }

  private static Tenant awaiting(Tagyard node) {
    Caches.of(node).awaitIndexBuilds();
    return node.tenant(Nodes.TENANT);
  }

  private static void assertIndexes(
      Tagyard node, NodeStats.Memory memory, int tenants, long builds) {
    assertThat(node.stats())
        .extracting(NodeStats::indexMemory, NodeStats::indexedTenants, NodeStats::indexBuilds)
        .containsExactly(memory, tenants, builds);
  }
}
