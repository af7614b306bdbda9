package dev.tagyard.sqlite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.contract.port.FormatSample;
import dev.tagyard.contract.port.TestTenant;
import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.EventBlock;
import dev.tagyard.port.Store;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MigrationTest {
  private Path file;

  @BeforeEach
  void restoreTheSampleOfFormat1(@TempDir Path folder) throws Exception {
    file = folder.resolve("sample.db");
    run(new FormatTest().sampleOf(1));
  }

  @Test
  void aNewFileHasTheSchemaThatAnOldOneIsBroughtTo() {
    Work<List<String>> definitions =
        session ->
            session.query("SELECT sql FROM sqlite_schema ORDER BY name", row -> row.getString(1));

    try (Database fresh = Database.inMemory();
        Database old = Database.inFile(file, Duration.ZERO)) {
      assertThat(fresh.read(definitions).join()).isEqualTo(old.read(definitions).join());
    }
  }

  /** A step is one transaction, so a crash leaves the file as it was between two of them. */
  @Test
  void aMigrationThatStopsAfterAnyStepIsFinishedByTheNextNode() throws Exception {
    int steps = 0;
    try (Session session = session()) {
      Schema.prepare(session, "the sample");
      var migration = new Migration(session);
      do {
        Path copy = file.resolveSibling("after-" + steps++ + ".db");
        session.update("VACUUM INTO ?", copy.toString());
        try (Store store = SqliteStore.open(copy)) {
          FormatSample.assertHeldBy(store);
        }
      } while (migration.step());
    }

    assertThat(steps).isGreaterThan(2 * Format1Table.ALL.size());
  }

  @Test
  void aStepThatFailsLosesNothing() throws SQLException {
    run(
        "CREATE TRIGGER refuse BEFORE DELETE ON taggings BEGIN SELECT raise(FAIL, 'as planned'); END");

    assertThatThrownBy(() -> SqliteStore.open(file)).hasMessageContaining("as planned");

    run("DROP TRIGGER refuse");
    try (Store store = SqliteStore.open(file)) {
      FormatSample.assertHeldBy(store);
    }
  }

  @Test
  void nodesThatOpenAtOnceShareTheMigration() throws Exception {
    addEvents("busy", 1, 20_000);
    Callable<List<Envelope>> node =
        () -> {
          try (Store store = SqliteStore.open(file)) {
            return new TestTenant(store, TenantId.of("busy")).eventsAfter(0);
          }
        };

    ExecutorService threads = Executors.newFixedThreadPool(3);
    try {
      for (Future<List<Envelope>> events : threads.invokeAll(List.of(node, node, node))) {
        assertThat(events.get())
            .map(Envelope::id)
            .isEqualTo(LongStream.rangeClosed(1, 20_000).mapToObj(n -> "event-" + n).toList());
      }
    } finally {
      threads.shutdown();
    }
  }

  @Test
  void aRunningNodeOfFormat1CanUseNoTableOnceTheMigrationHasBegun() throws SQLException {
    try (Session old = session();
        Session session = session()) {
      old.useWriteAheadLog();
      List<String> statements = new ArrayList<>();
      for (String table :
          old.query(
              "SELECT name FROM sqlite_schema WHERE type = 'table'", row -> row.getString(1))) {
        statements.add("REPLACE INTO %1$s SELECT * FROM %1$s".formatted(table));
        statements.add("DELETE FROM " + table + " WHERE tenant = 'nobody'");
      }
      for (String statement : statements) {
        old.update(statement);
      }

      Schema.prepare(session, "the sample");
      assertAllFail(old, statements);
      Migration.finish(session);
      assertAllFail(old, statements);
    }

    try (Store store = SqliteStore.open(file)) {
      FormatSample.assertHeldBy(store);
    }
  }

  @Test
  void eventsKeepTheirSequencesAcrossAGapAndThoseBelowTheFloorGo() throws SQLException {
    addEvents("gaps", 1, 4);
    addEvents("gaps", 8, 9);
    run("INSERT INTO log_floors VALUES ('gaps', 2)");

    try (Database database = Database.inFile(file, Duration.ZERO)) {
      Work<List<EventBlock>> blocks =
          session ->
              session.query(
                  "SELECT last, events FROM event_blocks JOIN tenants ON id = tenant WHERE name = 'gaps' ORDER BY last",
                  row -> new EventBlock(row.getLong(1), row.getBytes(2)));

      assertThat(database.read(blocks).join())
          .flatMap(EventBlock::events)
          .map(event -> event.sequence() + " " + event.id())
          .containsExactly("3 event-3", "4 event-4", "8 event-8", "9 event-9");
    }
  }

  @Test
  void theFileShrinksAndErasureThenLeavesNoTextOfFormat1() throws Exception {
    addEvents("acme", 4, 10_000);
    long before = Files.size(file);

    try (Store store = SqliteStore.open(file)) {
      assertThat(Files.size(file)).isLessThan(before / 4);

      while (!store.repository().purge(TenantId.of("acme"), "v1").join()) {}

      for (Path each : List.of(file, Path.of(file + "-wal"))) {
        assertThat(each)
            .content(StandardCharsets.ISO_8859_1)
            .doesNotContain("hot-lead", "rule:big", "amount", "event-", "acme-1");
      }
    }
  }

  private static void assertAllFail(Session session, List<String> statements) {
    assertThat(statements)
        .isNotEmpty()
        .allSatisfy(
            statement -> {
              assertThatThrownBy(() -> session.update(statement))
                  .hasMessageContaining("no such table");
              session.recover();
            });
  }

  /** Adds events in format 1, and a head that ends with them. */
  private void addEvents(String tenant, int first, int last) throws SQLException {
    run(
        """
        WITH RECURSIVE numbers (n) AS (SELECT %2$d UNION ALL SELECT n + 1 FROM numbers WHERE n < %3$d)
        INSERT INTO events SELECT '%1$s', n, 'event-' || n, 'tagging.applied', 1, 0, 0, 'user', 'ann', 'deal:42', '{}'
        FROM numbers;
        REPLACE INTO heads VALUES ('%1$s', 'v1', %3$d, 0, NULL, 0, '', '', 'open', NULL);
        """
            .formatted(tenant, first, last));
  }

  private void run(String script) throws SQLException {
    try (Session session = session()) {
      session.script(script);
    }
  }

  private Session session() throws SQLException {
    return Session.open(file.toString(), Duration.ZERO);
  }
}
