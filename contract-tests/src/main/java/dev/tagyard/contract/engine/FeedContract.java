package dev.tagyard.contract.engine;

import static dev.tagyard.contract.engine.Outcomes.assertRefused;
import static dev.tagyard.contract.engine.Outcomes.awaitSystemJob;
import static dev.tagyard.contract.engine.Outcomes.eventually;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.Cause;
import dev.tagyard.domain.tagging.Effect;
import dev.tagyard.domain.tagging.Remove;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import dev.tagyard.engine.event.EventPage;
import dev.tagyard.engine.event.EventQuery;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.event.Position;
import dev.tagyard.engine.event.Retention;
import dev.tagyard.engine.event.Subscription;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** A tenant's events, by the page and as they come, and for as long as they are kept. */
public interface FeedContract extends NodeContract {
  @Test
  default void pagesWalkTheFeedWithNoGap(Tenant acme) {
    acme.apply(deal(1), Apply.tags("a", "b")).join();

    EventPage first = acme.events(EventQuery.ALL.limit(3)).join();
    EventPage rest = acme.events(EventQuery.from(Position.after(first.next()))).join();

    assertThat(first.items())
        .extracting(FeedEvent::type)
        .containsExactly("tag.created", "tag.created", "tagging.applied");
    assertThat(first.caughtUp()).isFalse();
    assertThat(rest.items()).extracting(FeedEvent::sequence).containsExactly(4L);
    assertThat(rest.caughtUp()).isTrue();
    assertRefused(Code.CURSOR_EXPIRED, acme.events(EventQuery.from(Position.after(5))));
  }

  @Test
  default void filtersChooseEventsAndStillAdvance(Tenant acme, TestClock clock) {
    acme.apply(deal(1), Apply.tags("Hot Lead")).join(); // 1, 2
    Instant later = clock.advance(Duration.ofMinutes(1));
    acme.apply(deal(2), Apply.tags("cold")).join(); // 3, 4
    acme.tags().update("hot-lead", TagEdit.named("burning")).join(); // 5
    acme.remove(deal(1), Remove.tags("burning")).join(); // 6

    assertThat(sequences(acme, EventQuery.ALL.tag("Burning"))).containsExactly(1L, 2L, 5L, 6L);
    assertThat(sequences(acme, EventQuery.ALL.types("tag.*"))).containsExactly(1L, 3L, 5L);
    assertThat(sequences(acme, EventQuery.ALL.entity(deal(1)))).containsExactly(2L, 6L);
    assertThat(sequences(acme, EventQuery.ALL.effect(Effect.LOST))).containsExactly(6L);
    assertThat(sequences(acme, EventQuery.ALL.since(later))).containsExactly(3L, 4L, 5L, 6L);
    assertEmptyAtHead(6, acme.events(EventQuery.ALL.tag("unknown")).join());
  }

  @Test
  default void aReadShowsAnEndThatHasPassed(Nodes nodes, TestClock clock) {
    Tenant acme = nodes.startQuiet().tenant(Nodes.TENANT);
    acme.apply(deal(1), Apply.tags("hot").activeFor(Duration.ofHours(1))).join();
    clock.advance(Duration.ofHours(2));

    EventPage page =
        eventually(
            () -> acme.events(EventQuery.ALL.types("tagging.expired")),
            read -> read.asOf() == null);

    assertThat(page.items())
        .extracting(FeedEvent::time)
        .containsExactly(TestClock.START.plus(Duration.ofHours(1)));
    assertThat(page.items().get(0).taggingChange().orElseThrow().cause()).isEqualTo(Cause.SCHEDULE);
  }

  @Test
  default void aLongPollWaitsForAMatchFromAnotherNode(Nodes nodes, Tenant acme) {
    Tenant elsewhere = nodes.second().tenant(Nodes.TENANT);
    var poll = elsewhere.events(EventQuery.ALL.entity(deal(2)).waitUpTo(EventQuery.LONGEST_WAIT));

    acme.apply(deal(1), Apply.tags("hot")).join();
    acme.apply(deal(2), Apply.tags("hot")).join();

    assertThat(poll.join().items()).extracting(FeedEvent::sequence).containsExactly(3L);
    assertEmptyAtHead(
        3, elsewhere.events(EventQuery.from(Position.HEAD).waitUpTo(Duration.ofMillis(50))).join());
  }

  @Test
  default void aSubscriberSeesAnotherNodesEventsInOrderWhileOneIsStuck(Nodes nodes, Tenant acme) {
    acme.apply(deal(1), Apply.tags("hot")).join();
    Tenant elsewhere = nodes.second().tenant(Nodes.TENANT);
    var release = new CompletableFuture<Boolean>();
    List<Long> seen = new CopyOnWriteArrayList<>();
    Subscription stuck = elsewhere.subscribe(Position.OLDEST, event -> release.join()).join();
    Subscription quick =
        elsewhere.subscribe(Position.HEAD, event -> seen.add(event.sequence())).join();

    acme.apply(deal(2), Apply.tags("hot")).join();
    acme.apply(deal(3), Apply.tags("hot", "new")).join();

    eventually(() -> completedFuture(quick.position().sequence()), position -> position == 6);
    assertThat(seen).containsExactly(3L, 4L, 5L, 6L);
    assertThat(stuck.position().sequence()).isZero();
    release.complete(true);
    eventually(() -> completedFuture(stuck.position().sequence()), position -> position == 6);
  }

  @Test
  default void aSubscriberOutlastsLostWakeUpsAndAnOutage(Nodes nodes, Tenant acme) {
    FaultyNode node = nodes.startFaulty(Tagyard.Builder::withoutBackgroundWork);
    List<Long> seen = new CopyOnWriteArrayList<>();
    node.store().dropWakeUps();
    Subscription subscription =
        node.tenant().subscribe(Position.OLDEST, event -> seen.add(event.sequence())).join();

    node.store().failNextReads(2);
    acme.apply(deal(1), Apply.tags("hot")).join();

    eventually(
        () -> completedFuture(subscription.position().sequence()), position -> position == 2);
    assertThat(seen).containsExactly(1L, 2L);
  }

  @Test
  default void erasingATenantEndsItsSubscriptionsAloud(Nodes nodes, Tenant acme) {
    acme.apply(deal(1), Apply.tags("hot")).join();
    Subscription subscription =
        nodes.second().tenant(Nodes.TENANT).subscribe(Position.HEAD, event -> {}).join();

    awaitSystemJob(nodes.first(), acme.erase());

    assertRefused(Code.CURSOR_EXPIRED, subscription.ended());
  }

  @Test
  default void aSubscriberNoticesALogThatWasReplacedAndHasOutgrownIt(Nodes nodes, Tenant acme) {
    acme.apply(deal(1), Apply.tags("hot")).join();
    FaultyNode node = nodes.startFaulty(Tagyard.Builder::withoutBackgroundWork);
    Subscription subscription = node.tenant().subscribe(Position.OLDEST, event -> {}).join();
    eventually(
        () -> completedFuture(subscription.position().sequence()), position -> position == 2);

    node.store().disconnect();
    awaitSystemJob(nodes.first(), acme.erase());
    acme.apply(deal(1), Apply.tags("a", "b")).join();
    node.store().heal();

    assertRefused(Code.CURSOR_EXPIRED, subscription.ended());
    assertThat(subscription.position().sequence()).isEqualTo(2);
  }

  @Test
  default void aSubscriptionEndsWhenItsListenerThrowsOrItsNodeCloses(Nodes nodes, Tenant acme) {
    acme.apply(deal(1), Apply.tags("hot")).join();
    Subscription idle = acme.subscribe(Position.HEAD, event -> {}).join();
    Subscription failing =
        acme.subscribe(
                Position.OLDEST,
                event ->
                    event
                        .entity()
                        .ifPresent(
                            entity -> {
                              throw new IllegalStateException("no room for " + entity);
                            }))
            .join();

    assertThatThrownBy(failing.ended()::join).hasRootCauseMessage("no room for deal:1");
    assertThat(failing.position().sequence()).isEqualTo(1);
    assertThat(idle.ended()).isNotDone();
    nodes.stop(nodes.first());
    idle.ended().join();
  }

  @Test
  default void eventsAndFinishedJobsGoOnceTheyOutliveTheRetention(Nodes nodes, TestClock clock) {
    Tenant acme =
        nodes.start(node -> node.retention(Retention.of(Duration.ofDays(7)))).tenant(Nodes.TENANT);
    acme.apply(deal(1), Apply.tags("hot")).join();
    Job job = Outcomes.awaitJob(acme, acme.removeTagger("nobody"));
    clock.advance(Duration.ofDays(5));
    acme.apply(deal(2), Apply.tags("hot")).join();

    clock.advance(Duration.ofDays(3));

    eventually(
        () -> acme.events(EventQuery.from(Position.after(1))).handle((page, failure) -> failure),
        Objects::nonNull);
    assertRefused(Code.CURSOR_EXPIRED, acme.events(EventQuery.from(Position.after(1))));
    assertThat(sequences(acme, EventQuery.ALL)).containsExactly(3L);
    assertThat(sequences(acme, EventQuery.from(Position.after(2)))).containsExactly(3L);
    eventually(() -> acme.job(job.id()).handle((found, failure) -> failure), Objects::nonNull);
    assertRefused(Code.NOT_FOUND, acme.job(job.id()));
  }

  private static void assertEmptyAtHead(long head, EventPage page) {
    assertThat(page).isEqualTo(new EventPage(List.of(), page.head(), page.head(), null));
    assertThat(page.head().sequence()).isEqualTo(head);
  }

  private static List<Long> sequences(Tenant tenant, EventQuery query) {
    return tenant.events(query).join().items().stream().map(FeedEvent::sequence).toList();
  }

  private static EntityRef deal(int number) {
    return EntityRef.of("deal", Integer.toString(number));
  }
}
