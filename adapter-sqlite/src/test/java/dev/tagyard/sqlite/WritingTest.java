package dev.tagyard.sqlite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.contentOf;

import dev.tagyard.contract.port.Draft;
import dev.tagyard.contract.port.Samples;
import dev.tagyard.contract.port.TestTenant;
import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.Document;
import dev.tagyard.port.EventBlock;
import dev.tagyard.port.Head;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.LogPage;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreException;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.Write;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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

  /** Overwriting deleted rows is not enough for this: see {@link Compaction}. */
  @Test
  void aPurgeLeavesNoTextInPagesThatNeighboursKeep() {
    List<TestTenant> tenants =
        IntStream.range(0, 40).mapToObj(i -> new TestTenant(store, TenantId.of("t" + i))).toList();
    Keyspace notes = Keyspace.records(120, "test-notes", Keyspace.Part.TEXT);
    var random = new Random(1);
    for (int round = 0; round < 4; round++) {
      for (int i = 0; i < tenants.size(); i++) {
        Draft draft = tenants.get(i).draft();
        for (int n = 0; n < 100; n++) {
          String id = random.nextInt(1_000_000) + (i % 2 == 0 ? "public" : "confidential");
          draft.write(Write.put(notes.key(id), "v".repeat(random.nextInt(200))));
        }
        draft.commit();
      }
    }

    for (int i = 1; i < tenants.size(); i += 2) {
      tenants.get(i).erase();
    }

    assertThat(occurrences("public")).isPositive();
    assertThat(occurrences("confidential")).isZero();
  }

  @Test
  void aCompactionThatIsStillDueRunsWhenTheStoreIsNextOpened() throws IOException {
    tenant.draft().events(20_000).commit();
    tenant.trim(20_000);
    database
        .write(
            session -> {
              Compaction.request(session);
              return true;
            })
        .join();
    store.close();
    long before = Files.size(file);

    try (Store reopened = SqliteStore.open(file)) {
      assertThat(Files.size(file)).isLessThan(before / 2);
      tenant.on(reopened).assertStored();
    }
  }

  @Test
  void aLargeValueGoesWhenItIsReplacedDeletedOrPurged() {
    StoreKey key = Keyspace.records(120, "test-large", Keyspace.Part.TEXT).key("a");
    String large = "v".repeat(Entries.MOST_INLINE_CHARS + 1);

    for (Write next : List.of(Write.put(key, "small"), Write.delete(key))) {
      tenant.draft().write(Write.put(key, large)).commit();
      tenant.draft().write(Write.put(key, large + "er")).commit();
      tenant.assertStored();
      assertThat(rows("large_values")).isOne();
      tenant.draft().write(next).commit();
      tenant.assertStored();
      assertThat(rows("large_values")).isZero();
    }
    tenant.draft().write(Write.put(key, large)).commit();
    tenant.erase();
    assertThat(rows("large_values")).isZero();
  }

  @Test
  void aPurgeStepDeletesABoundedNumberOfEntries() {
    Keyspace numbers = Keyspace.index(120, "test-numbers", 0, Keyspace.Part.NUMBER);
    Draft draft = tenant.draft();
    for (int i = 0; i < Entries.ROWS_PER_PURGE_STEP + 5; i++) {
      draft.write(Write.insert(numbers.key(StoreKey.numberPart(i)), ""));
    }
    draft.commit();

    assertThat(tenant.purgeStep()).isFalse();

    assertThat(rows("entries")).isEqualTo(5);
  }

  @Test
  void aTenantWithNoHeadLeavesNoRowOnceItsLastEntryGoes() {
    Document lease = Samples.document("lease", "v1");
    tenant.swap(null, lease);
    assertThat(rows("tenants")).isOne();

    tenant.swap(lease, null);

    assertThat(rows("tenants")).isZero();
  }

  /** How often some text stands in the file and its log. */
  private long occurrences(String text) {
    return Stream.of(file, Path.of(file + "-wal"))
        .map(each -> contentOf(each.toFile(), StandardCharsets.ISO_8859_1))
        .mapToLong(content -> Pattern.compile(text).matcher(content).results().count())
        .sum();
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
