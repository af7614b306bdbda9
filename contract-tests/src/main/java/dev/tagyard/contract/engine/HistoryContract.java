package dev.tagyard.contract.engine;

import static dev.tagyard.contract.engine.Deals.deal;
import static dev.tagyard.contract.engine.Deals.deals;
import static dev.tagyard.contract.engine.EntityFeeds.assertSameAsAScan;
import static dev.tagyard.contract.engine.Outcomes.assertRefused;
import static dev.tagyard.contract.engine.Outcomes.eventually;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.fault.ForwardingStore;
import dev.tagyard.contract.fault.HeldCommit;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.search.HistorySearch;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import dev.tagyard.engine.event.EventPage;
import dev.tagyard.engine.event.EventQuery;
import dev.tagyard.engine.event.Position;
import dev.tagyard.engine.event.Retention;
import dev.tagyard.engine.file.Format;
import dev.tagyard.engine.file.Progress;
import dev.tagyard.engine.file.TenantCheck;
import dev.tagyard.engine.internal.support.log.Histories;
import dev.tagyard.port.Changes;
import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Head;
import dev.tagyard.port.LogPage;
import dev.tagyard.port.Pace;
import dev.tagyard.port.Range;
import dev.tagyard.port.Store;
import dev.tagyard.port.TagRepository;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** The log can be read by entity, with the answers of a scan and without its cost. */
public interface HistoryContract extends NodeContract {
  @Test
  default void aHistoryOutgrowsItsRecordAndOutlivesIt(Nodes nodes, TestClock clock) {
    Tenant acme = nodes.startQuiet().tenant(Nodes.TENANT);
    acme.apply(deal(0), tags(70)).join();
    acme.apply(deal(1), tags(31)).join();
    acme.apply(deal(1), Apply.tags("last")).join();
    acme.forget(deal(0)).join();
    Instant later = clock.advance(Duration.ofMinutes(1));
    acme.apply(deal(0), tags(2)).join();
    acme.apply(deal(2), tags(20)).join();

    assertSameAsAScan(acme, deals(3));
    assertThat(acme.events(EventQuery.ALL.entity(deal(0)).since(later)).join().items()).hasSize(2);
    assertThat(acme.events(EventQuery.ALL.entity(deal(0)).types("entity.deleted")).join().items())
        .hasSize(1);
    assertClean(acme);
  }

  @Test
  default void anEntityThatComesAndGoesWithinOneCommitHasAHistory(Nodes nodes) {
    FaultyNode node = nodes.startFaulty(Tagyard.Builder::withoutBackgroundWork);
    Tenant acme = node.tenant();
    acme.apply(deal(0), tags(3)).join();
    HeldCommit held = node.store().holdNextCommit();
    var first = acme.apply(deal(2), tags(3));
    held.arrival().join();
    List<CompletableFuture<?>> queued = new ArrayList<>(List.of(first));
    for (int round = 0; round < 3; round++) {
      queued.add(acme.forget(deal(0)));
      queued.add(acme.apply(deal(0), tags(2)));
      queued.add(acme.apply(deal(1), tags(2)));
      queued.add(acme.forget(deal(1)));
    }
    held.release();
    queued.forEach(CompletableFuture::join);

    assertSameAsAScan(acme, deals(3));
    assertClean(acme);
  }

  @Test
  default void aPageOfAnEntitysEventsReachesTheHeadWithoutReadingTheOthers(Nodes nodes) {
    Tenant acme = nodes.startQuiet().tenant(Nodes.TENANT);
    acme.apply(deal(0), tags(1)).join();
    acme.apply(deal(1), tags(40)).join();
    acme.apply(deal(0), tags(2)).join();

    assertFoundWithoutAScan(nodes, deal(0), 2);
  }

  @Test
  default void retentionDeletesTheChunksOfTrimmedEvents(Nodes nodes, TestClock clock) {
    Tenant acme =
        nodes.start(node -> node.retention(Retention.of(Duration.ofDays(7)))).tenant(Nodes.TENANT);
    acme.apply(deal(0), tags(40)).join();
    acme.apply(deal(1), tags(1)).join();
    acme.forget(deal(1)).join();
    clock.advance(Duration.ofDays(5));
    acme.apply(deal(0), tags(70)).join(); // Fills a chunk that also lists old events.
    TagRepository repository = nodes.openStore().repository();
    assertThat(repository.scan(acme.id(), Range.of(Histories.CHUNK_ENDS)).join()).hasSize(3);

    clock.advance(Duration.ofDays(3));

    eventually(
        () -> repository.scan(acme.id(), Range.of(Histories.CHUNK_ENDS)), ends -> ends.size() == 1);
    assertThat(repository.scan(acme.id(), Range.of(Histories.CHUNKS, "deal", "0")).join())
        .hasSize(1);
    assertThat(repository.scan(acme.id(), Range.of(Histories.CHUNKS, "deal", "1")).join())
        .isEmpty();
    assertSameAsAScan(acme, deals(1));
    assertRefused(
        Code.CURSOR_EXPIRED, acme.events(EventQuery.from(Position.after(1)).entity(deal(0))));
    Instant oldest = TestClock.START.plus(Duration.ofDays(5));
    acme.forget(deal(0)).join();
    assertThat(acme.entityAsOf(deal(0), oldest).join().tags()).hasSize(70);
    assertRefused(Code.CURSOR_EXPIRED, acme.entityAsOf(deal(0), oldest.minusMillis(1)));
    assertClean(acme);
  }

  @Test
  default void aBackfillSurvivesAnInterruptionAndWritesBesideIt(Nodes nodes) {
    Tenant quiet = nodes.startQuiet().tenant(Nodes.TENANT);
    Store plain = nodes.openStore();
    writeAsFormat1(plain, quiet);
    assertSameAsAScan(quiet, deals(3));

    var failing = new Observed(nodes.openStore());
    failing.commitsLeft.set(2);
    Tagyard interrupted = nodes.startOn(failing, UnaryOperator.identity());
    eventually(() -> completedFuture(failing.commitsLeft.get()), left -> left < 0);
    nodes.stop(interrupted);
    assertThat(plain.repository().head(quiet.id()).join().historyAfter()).isBetween(10L, 50L);
    quiet.apply(deal(1), tags(40)).join();
    assertSameAsAScan(quiet, deals(3));
    assertClean(quiet);

    Tenant acme =
        nodes
            .startOn(new Observed(nodes.openStore()), UnaryOperator.identity())
            .tenant(Nodes.TENANT);
    nodes.startOn(new Observed(nodes.openStore()), UnaryOperator.identity());
    eventually(
        () ->
            quiet
                .putState(
                    deal(2), Map.of("at", nodes.clock().advance(Duration.ofMillis(1)).toString()))
                .thenCompose(written -> plain.repository().head(quiet.id())),
        head -> head.historyAfter() == 0);

    assertSameAsAScan(acme, deals(3));
    assertFoundWithoutAScan(nodes, deal(0), 3);
    assertClean(acme);
  }

  @Test
  default void aRestoredTenantHasItsHistoriesAtOnce(Nodes nodes) throws IOException {
    Tagyard node =
        nodes.startOn(new Observed(nodes.openStore()), Tagyard.Builder::withoutBackgroundWork);
    Tenant source = node.tenant("source");
    source.apply(deal(0), tags(2)).join();
    source.apply(deal(1), tags(35)).join();
    source.apply(deal(2), Apply.tags("old")).join();
    nodes.clock().advance(Duration.ofDays(1));
    source.forget(deal(2)).join();
    Outcomes.awaitJob(nodes.first().tenant("source"), source.tags().merge("old", "t0"));
    var backup = new ByteArrayOutputStream();
    source.files().export(Format.NDJSON, backup, Progress.NONE);
    Tenant acme = node.tenant(Nodes.TENANT);

    acme.files().restore(new ByteArrayInputStream(backup.toByteArray()));
    acme.apply(deal(0), tags(3)).join();

    assertSameAsAScan(acme, deals(2));
    assertFoundWithoutAScan(nodes, deal(0), 3);
    assertThat(acme.entityAsOf(deal(2), TestClock.START).join().tagNames()).containsExactly("t0");
    assertClean(acme);
  }

  @Test
  default void aStoreThatWasServedCanFollowItsOwnCopy(Nodes nodes, Sandbox other) {
    try (var others = new Nodes(other)) {
      Tagyard old = nodes.startQuiet();
      Tagyard moved = others.startQuiet();
      old.tenant(Nodes.TENANT).apply(deal(0), tags(5)).join();
      old.tenant(Nodes.TENANT).apply(deal(1), tags(5)).join();
      old.tenant(Nodes.TENANT).apply(deal(2), tags(5)).join();
      old.files().copyTo(moved, Progress.NONE, copy -> {});
      moved.tenant(Nodes.TENANT).apply(deal(0), tags(9)).join();
      moved.tenant(Nodes.TENANT).forget(deal(1)).join();

      assertThat(moved.files().followInto(old, Progress.NONE).catchUp(copy -> {}).events())
          .isEqualTo(14);

      assertSameAsAScan(old.tenant(Nodes.TENANT), deals(3));
      assertClean(old.tenant(Nodes.TENANT));
    }
  }

  /** A store with small commits, which counts the events read and can run out of commits. */
  final class Observed extends ForwardingStore {
    private final AtomicInteger eventsRead = new AtomicInteger();
    private final AtomicInteger commitsLeft = new AtomicInteger(Integer.MAX_VALUE);

    private Observed(Store store) {
      super(store);
    }

    @Override
    public Pace pace() {
      return new Pace(20, super.pace().duePoll(), super.pace().logPoll());
    }

    @Override
    public CompletableFuture<CommitOutcome> commit(Commit commit) {
      return commitsLeft.getAndDecrement() > 0
          ? super.commit(commit)
          : completedFuture(CommitOutcome.UNAVAILABLE);
    }

    @Override
    public CompletableFuture<LogPage> read(TenantId tenant, long after, int limit) {
      return super.read(tenant, after, limit)
          .thenApply(
              page -> {
                eventsRead.addAndGet(page.events().size());
                return page;
              });
    }
  }

  /** Sixty events with no histories, the first five trimmed. Three that are kept are deal 0's. */
  private static void writeAsFormat1(Store store, Tenant tenant) {
    List<Envelope> events =
        LongStream.rangeClosed(1, 60)
            .mapToObj(
                sequence ->
                    new Envelope(
                        sequence,
                        "evt_" + sequence,
                        "entity.deleted",
                        1,
                        TestClock.START,
                        TestClock.START,
                        "caller",
                        "ann",
                        deal(sequence % 20 == 8 ? 0 : 1 + (int) sequence % 2).toString(),
                        "{}"))
            .toList();
    var head = new Head("v1", 60, TestClock.START, null, 0, "", "", Head.Phase.OPEN, null);
    assertThat(
            store
                .repository()
                .commit(new Commit(tenant.id(), Head.EMPTY, head, Changes.NONE, events))
                .join())
        .isEqualTo(CommitOutcome.COMMITTED);
    store.events().trim(tenant.id(), 5).join();
  }

  private static void assertFoundWithoutAScan(Nodes nodes, EntityRef entity, int count) {
    var store = new Observed(nodes.openStore());
    Tenant acme = nodes.startOn(store, Tagyard.Builder::withoutBackgroundWork).tenant(Nodes.TENANT);

    EventPage page = acme.events(EventQuery.ALL.entity(entity)).join();

    assertThat(page.items()).hasSize(count);
    assertThat(page.caughtUp()).isTrue();
    // The others are the floor and the marks of the positions.
    assertThat(store.eventsRead.get()).isBetween(count, count + 3);

    store.eventsRead.set(0);
    assertThat(acme.history(HistorySearch.of(entity)).join().items()).hasSize(count);
    assertThat(store.eventsRead.get()).isBetween(count, count + 1);
  }

  private static void assertClean(Tenant tenant) {
    TenantCheck check = tenant.files().check(Progress.NONE);
    assertThat(check.differences()).isEmpty();
    assertThat(check.outcome()).isEqualTo(TenantCheck.Outcome.CLEAN);
  }

  private static Apply tags(int count) {
    return Apply.tags(
        IntStream.range(0, count).mapToObj(number -> "t" + number).toArray(String[]::new));
  }
}
