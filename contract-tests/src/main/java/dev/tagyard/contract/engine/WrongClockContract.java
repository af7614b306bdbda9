package dev.tagyard.contract.engine;

import static dev.tagyard.contract.engine.Deals.counts;
import static dev.tagyard.contract.engine.Deals.deal;
import static dev.tagyard.contract.engine.Outcomes.assertRefused;
import static dev.tagyard.contract.engine.Outcomes.eventually;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.fault.FaultyStore;
import dev.tagyard.contract.fault.ForwardingStore;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.schedule.OnEnd;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import dev.tagyard.engine.event.EventQuery;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.event.Retention;
import dev.tagyard.engine.file.Format;
import dev.tagyard.engine.file.Progress;
import dev.tagyard.engine.file.TenantCheck;
import dev.tagyard.engine.file.TenantCopy;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Store;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A node's clock can be wrong, and be corrected. */
public interface WrongClockContract extends NodeContract {
  @ParameterizedTest
  @CsvSource({"P365D, ahead of", "-P365D, behind", "PT5M, ahead of"})
  default void aNodeFarFromItsStoresClockWritesNothingAndSaysWhyUntilItIsRight(
      Duration skew, String side, Nodes nodes) {
    Tenant acme = nodes.startQuiet().tenant(Nodes.TENANT);
    acme.apply(deal(1), Apply.tags("trial").activeFor(Duration.ofMinutes(4))).join();
    acme.apply(deal(1), Apply.tags("embargo").startsAt(TestClock.START.plusSeconds(200))).join();
    var clock = new TestClock();
    clock.advance(skew);
    var store = new FaultyStore(withClock(nodes.openStore(), nodes.clock()));
    Tagyard wrong = nodes.startOn(store, builder -> builder.checkedClock(clock));
    Tenant there = wrong.tenant(Nodes.TENANT);

    assertThat(assertRefused(Code.STORE_UNAVAILABLE, wrong.ready()).detail())
        .contains("clock", side);
    assertRefused(Code.STORE_UNAVAILABLE, there.apply(deal(2), Apply.tags("a")));
    assertThat(there.entity(deal(1)).join().tagNames()).containsExactly("trial");
    assertThat(counts(there, "trial")).isEqualTo(new TagCounts(1, 1));
    assertThat(store.commitAttempts()).isZero();

    clock.set(TestClock.START);

    wrong.ready().join();
    assertThat(there.apply(deal(2), Apply.tags("a")).join().updatedAt()).isEqualTo(TestClock.START);
    assertThat(Logs.of(store)).as("nothing was trimmed or ended").hasSize(6);
  }

  @Test
  default void aClockThatIsGivenIsTrusted(Nodes nodes) {
    Clock other = Clock.offset(nodes.clock(), Duration.ofDays(365));
    Tagyard node = nodes.startOn(withClock(nodes.openStore(), other), builder -> builder);

    node.ready().join();
    assertThat(node.tenant(Nodes.TENANT).apply(deal(1), Apply.tags("a")).join().updatedAt())
        .isEqualTo(TestClock.START);
  }

  @Test
  default void aTenantsTimeDoesNotRunBackwardsBetweenNodesThatDifferALittle(
      Nodes nodes, Tenant acme) {
    acme.apply(deal(1), Apply.tags("a")).join();
    nodes.clock().advance(Duration.ofMinutes(-2));

    assertThat(
            nodes.second().tenant(Nodes.TENANT).apply(deal(2), Apply.tags("a")).join().updatedAt())
        .isEqualTo(TestClock.START);
  }

  @Test
  default void schedulesFollowACorrectedClockAndTheLogStaysInOrder(Nodes nodes) {
    Tenant acme = nodes.startQuiet().tenant(Nodes.TENANT);
    nodes.clock().advance(Duration.ofDays(365));
    acme.apply(deal(1), Apply.tags("a")).join();
    nodes.clock().set(TestClock.START);

    Instant nextWeek = TestClock.START.plus(Duration.ofDays(7));
    acme.apply(deal(2), Apply.tags("week").endsAt(nextWeek)).join();
    acme.apply(deal(2), Apply.tags("second").activeFor(Duration.ofSeconds(1))).join();
    nodes.clock().advance(Duration.ofSeconds(1));

    assertThat(acme.entity(deal(2)).join().tagNames()).containsExactly("week");
    assertThat(Logs.of(nodes.openStore())).extracting(Envelope::recordedAt).isSorted();
    assertThat(acme.files().check(Progress.NONE).outcome()).isEqualTo(TenantCheck.Outcome.CLEAN);
  }

  @Test
  default void theLogIsSearchedAndTrimmedByRealTimeAfterAClockIsCorrected(Nodes nodes) {
    Tenant acme = nodes.startQuiet().tenant(Nodes.TENANT);
    nodes.clock().advance(Duration.ofDays(365));
    acme.apply(deal(0), Apply.tags("a")).join();
    for (int day : new int[] {1, 300, 10, 20}) {
      nodes.clock().set(day(day));
      acme.apply(deal(day), Apply.tags("a")).join();
    }

    assertThat(subjectsSince(acme, day(1))).hasSize(6);
    assertThat(subjectsSince(acme, day(2))).containsExactly("deal:300", "deal:10", "deal:20");
    assertThat(subjectsSince(acme, day(11))).containsExactly("deal:20");
    assertThat(subjectsSince(acme, day(21))).isEmpty();

    nodes.clock().set(day(45));
    Tenant trimming =
        nodes.start(node -> node.retention(Retention.of(Duration.ofDays(30)))).tenant(Nodes.TENANT);
    Store store = nodes.openStore();
    eventually(() -> store.events().read(trimming.id(), 0, 1), page -> page.floor() == 5);
    assertThat(subjectsSince(acme, day(0))).containsExactly("deal:20");
  }

  @Test
  default void aNodeFarFromItsStoresClockNeitherRestoresNorTakesACopy(Nodes nodes, Sandbox other)
      throws IOException {
    try (var sources = new Nodes(other)) {
      Tagyard source = sources.startQuiet();
      source.tenant("acme").apply(deal(1), Apply.tags("a")).join();
      var backup = new ByteArrayOutputStream();
      source.tenant("acme").files().export(Format.NDJSON, backup, Progress.NONE);
      var store = new FaultyStore(withClock(nodes.openStore(), nodes.clock()));
      Clock ahead = Clock.offset(nodes.clock(), Duration.ofDays(365));
      Tagyard wrong = nodes.startOn(store, builder -> builder.checkedClock(ahead));
      List<TenantCopy> told = new ArrayList<>();

      assertThatThrownBy(
              () ->
                  wrong
                      .tenant("acme")
                      .files()
                      .restore(new ByteArrayInputStream(backup.toByteArray())))
          .hasMessageContaining("clock");
      source.files().copyTo(wrong, Progress.NONE, told::add);

      assertThat(told).singleElement().extracting(TenantCopy::detail).asString().contains("clock");
      assertThat(store.commitAttempts()).isZero();
    }
  }

  @ParameterizedTest(name = "restarted: {0}")
  @ValueSource(booleans = {true, false})
  default void whatAFastClockStartedOrEndedTooSoonWaitsForItsTimeAgain(
      boolean restarted, Nodes nodes) {
    Tagyard node = nodes.start(builder -> builder);
    Tenant acme = node.tenant(Nodes.TENANT);
    Instant nextWeek = TestClock.START.plus(Duration.ofDays(7));
    acme.apply(deal(1), Apply.tags("embargo").startsAt(nextWeek)).join();
    acme.apply(deal(1), Apply.tags("trial").endsAt(nextWeek).onEnd(OnEnd.KEEP)).join();
    nodes.clock().advance(Duration.ofDays(20));
    assertThat(acme.entity(deal(1)).join().tagNames()).containsExactly("embargo");

    if (restarted) {
      nodes.stop(node);
    }
    nodes.clock().set(TestClock.START);
    Tenant corrected = restarted ? nodes.tenant() : acme;

    eventually(() -> corrected.entity(deal(1)), deal -> deal.tagNames().equals(List.of("trial")));
    nodes.clock().set(nextWeek);
    assertThat(corrected.entity(deal(1)).join().tagNames()).containsExactly("embargo");
  }

  private static Instant day(int number) {
    return TestClock.START.plus(Duration.ofDays(number));
  }

  private static List<String> subjectsSince(Tenant tenant, Instant time) {
    return tenant.events(EventQuery.ALL.since(time)).join().items().stream()
        .map(FeedEvent::subject)
        .toList();
  }

  /** The store, as one whose clock is this. */
  private static Store withClock(Store store, Clock clock) {
    return new ForwardingStore(store) {
      @Override
      public CompletableFuture<Optional<Instant>> time() {
        return completedFuture(Optional.of(clock.instant()));
      }
    };
  }
}
