package dev.tagyard.sqlite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.contract.port.Samples;
import dev.tagyard.contract.port.TestTenant;
import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.EventBlock;
import dev.tagyard.port.Head;
import dev.tagyard.port.LogPage;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WritingTest {
  private static final int EVENTS_PER_STEP = SqliteEvents.BLOCKS_PER_STEP * EventBlock.MAX_EVENTS;

  private Path file;
  private Database database;
  private Store store;
  private TestTenant tenant;

  @BeforeEach
  void open(@TempDir Path folder) {
    file = folder.resolve("tags.db");
    database = Database.inFile(file, Duration.ofMillis(20));
    store = new SqliteStore(database);
    tenant = new TestTenant(store, TenantId.of("acme"));
  }

  @AfterEach
  void close() {
    store.close();
  }

  @Test
  void whileAnotherProcessKeepsTheLockCommitsAreUnavailableAndReadsGoOn() throws SQLException {
    Commit commit = tenant.draft().oneOfEach(1).build();
    try (Session other = Session.open(file.toString(), Duration.ZERO)) {
      other.script("BEGIN IMMEDIATE");

      assertThat(store.repository().commit(commit).join()).isEqualTo(CommitOutcome.UNAVAILABLE);
      assertThatThrownBy(() -> tenant.trim(0))
          .hasMessageContaining("another process has kept it locked");
      tenant.assertStored();
    }

    tenant.commit(commit);
  }

  @Test
  void aCommitThatFillsTheDiskWritesNothingAndCanBeSentAgain() {
    Commit commit = tenant.draft().oneOfEach(1).events(5_000).build();
    limitPages(1);

    assertThat(store.repository().commit(commit).join()).isEqualTo(CommitOutcome.UNAVAILABLE);
    tenant.assertStored();

    limitPages(1_000_000);
    tenant.commit(commit);
    tenant.assertStored();
  }

  @Test
  void aWriteThatFailsDoesNotFailThoseThatShareItsTransaction() {
    Commit before = tenant.draft().oneOfEach(1).build();
    tenant.expect(before);
    Commit after = tenant.draft().oneOfEach(2).build();
    tenant.expect(after);
    CompletableFuture<Boolean> gate = occupyTheWriter();

    var first = store.repository().commit(before);
    var failing =
        database.write(
            session ->
                session.update("DELETE FROM entries") + session.update("DELETE FROM absent"));
    var last = store.repository().commit(after);
    gate.complete(true);

    assertThatThrownBy(failing::join).hasCauseInstanceOf(StoreException.class);
    assertThat(List.of(first.join(), last.join())).containsOnly(CommitOutcome.COMMITTED);
    tenant.assertStored();
  }

  @Test
  void aBusyWriterBlocksNoCallerAndRefusesWhatItCannotQueue() {
    CompletableFuture<Boolean> gate = occupyTheWriter();
    List<CompletableFuture<Integer>> queued =
        IntStream.range(0, Workers.MOST_WAITING)
            .mapToObj(i -> database.write(session -> i))
            .toList();

    var refused = store.repository().commit(tenant.draft().build());
    Head meanwhile = tenant.head();
    gate.complete(true);

    assertThat(refused).isCompletedWithValue(CommitOutcome.UNAVAILABLE);
    assertThat(meanwhile).isEqualTo(Head.EMPTY);
    assertThat(queued.get(queued.size() - 1).join()).isEqualTo(queued.size() - 1);
  }

  @Test
  void aCommitWithEventsWakesEveryListenerThoughOneThrows() {
    List<TenantId> woken = new CopyOnWriteArrayList<>();
    store
        .events()
        .onGrowth(
            id -> {
              throw new IllegalStateException("as the test planned");
            });
    store.events().onGrowth(woken::add);

    tenant.draft().commit();
    tenant.draft().events(1).commit();

    assertThat(woken).containsExactly(tenant.id());
  }

  @Test
  void trimmingDropsMoreEventsThanOneStepHolds() {
    tenant.draft().events(2 * EVENTS_PER_STEP + 2).commit();

    tenant.trim(2 * EVENTS_PER_STEP + 1);

    assertThat(rows("event_blocks")).isEqualTo(1);
  }

  @Test
  void aPurgeStepIsBoundedAndShowsAFollowerNoGap() {
    tenant.draft().events(EVENTS_PER_STEP + 5).commit();

    assertThat(tenant.purgeStep()).isFalse();

    assertThat(rows("event_blocks")).isEqualTo(1);
    assertThat(tenant.read(0, 10)).isEqualTo(new LogPage(EVENTS_PER_STEP + 5, List.of()));
  }

  @Test
  void aPurgedTenantsTextIsInNeitherTheFileNorItsLogWhileTheStoreIsOpen() throws IOException {
    tenant
        .draft()
        .put(Samples.tagging(Samples.deal("confidential"), 1, "ann"))
        .event("confidential", "{}")
        .commit();
    store.close();
    assertThat(file).content(StandardCharsets.ISO_8859_1).contains("confidential");

    try (Store reopened = SqliteStore.open(file)) {
      TestTenant same = tenant.on(reopened);
      same.draft().event("confidential", "{}").commit();
      same.erase();

      for (Path each : List.of(file, Path.of(file + "-wal"))) {
        assertThat(each)
            .content(StandardCharsets.ISO_8859_1)
            .doesNotContain("confidential", "acme");
      }
    }
  }

  /** The writer does nothing more until the result is completed. */
  private CompletableFuture<Boolean> occupyTheWriter() {
    var entered = new CompletableFuture<Boolean>();
    var gate = new CompletableFuture<Boolean>();
    database.write(
        session -> {
          entered.complete(true);
          return gate.join();
        });
    entered.join();
    return gate;
  }

  private void limitPages(int pages) {
    database.write(session -> session.number("PRAGMA max_page_count = " + pages)).join();
  }

  private long rows(String table) {
    return database.read(session -> session.number("SELECT count(*) FROM " + table)).join();
  }
}
