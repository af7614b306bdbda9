package dev.tagyard.postgres;

import static dev.tagyard.postgres.OpeningTest.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.port.FormatSample;
import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.EventBlock;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the stored sample alone does not show of the migration from format 1. */
class MigrationTest {
  private static final TenantId ACME = TenantId.of("acme");
  private static final Duration LONG = Duration.ofMinutes(1);

  /** A write of each kind, in the form that a format-1 node sends. */
  private static final List<String> OLD_WRITES =
      List.of(
          """
          WITH head AS (UPDATE tenants SET (version, claim) = ('late', NULL) WHERE tenant = $1 RETURNING 1),
            part1 AS (DELETE FROM taggings WHERE EXISTS (SELECT FROM head) AND tenant = $1)
          SELECT 1 FROM head""",
          """
          WITH head AS (INSERT INTO tenants (tenant, version, sequence, clock, tag_count, catalog_version, settings_version, phase)
            VALUES ($1, 'late', 0, now(), 0, '', '', 'open') ON CONFLICT DO NOTHING RETURNING 1)
          SELECT 1 FROM head""",
          "UPDATE tenants SET trimmed_through = least(3, sequence) WHERE tenant = $1",
          "DELETE FROM events WHERE tenant = $1",
          """
          INSERT INTO documents (tenant, kind, document_id, version, data) VALUES ($1, 'job', 'late', 'v1', '{}')
          ON CONFLICT DO NOTHING""",
          "DELETE FROM due_hints WHERE tenant = $1");

  private final Sandbox sandbox = PostgresFactory.shared().newSandbox();
  private final Admin admin = new Admin(sandbox.url());

  @BeforeEach
  void loadFormat1() throws Exception {
    var formats = new FormatTest();
    formats.load(formats.sampleOf(1), sandbox);
  }

  @AfterEach
  void removeSandbox() {
    admin.close();
    sandbox.close();
  }

  @Test
  void aMigrationThatLosesItsConnectionAtAnyStatementLeavesFormat1AsItWas() {
    List<String> before = relations();
    int interruptions = 0;
    while (!migrateLosingTheConnectionAfter(interruptions + 1)) {
      interruptions++;
      assertThat(relations()).isEqualTo(before);
      assertThat(admin.column("SELECT version FROM store_format")).containsExactly("1");
    }

    assertThat(interruptions).isGreaterThan(30);
    assertHoldsTheSample();
  }

  @Test
  void nodesThatOpenTogetherMigrateOnce() {
    admin.run("BEGIN; LOCK tenants");
    List<CompletableFuture<Void>> nodes =
        Stream.generate(this::openInTheBackground).limit(3).toList();
    awaitBlocked(3);

    admin.run("COMMIT");

    nodes.forEach(CompletableFuture::join);
    assertHoldsTheSample();
  }

  @Test
  void anOldNodesWriteThatIsUnderWayIsMigrated() {
    admin.run("BEGIN; INSERT INTO documents VALUES ('headless', 'job', 'late', 'v1', '{}')");
    CompletableFuture<Void> opening = openInTheBackground();
    awaitBlocked(1);

    admin.run("COMMIT");

    opening.join();
    try (Store store = sandbox.open()) {
      assertThat(store.repository().document(TenantId.of("headless"), "job", "late").join())
          .isPresent();
      FormatSample.assertHeldBy(store);
    }
  }

  @Test
  void anOldNodesWritesAreRefusedDuringTheMigrationAndAfterIt() {
    List<Admin> old = OLD_WRITES.stream().map(sql -> new Admin(sandbox.url())).toList();
    List<CompletableFuture<?>> during = new ArrayList<>();
    for (int i = 0; i < old.size(); i++) {
      old.get(i).pool().await(Statement.of(OLD_WRITES.get(i), "early"));
    }
    admin.run(
        "DELETE FROM tenants WHERE tenant = 'early'; DELETE FROM documents WHERE tenant = 'early'");

    migrate(
        (pid, sql) -> {
          if (sql.contains("CREATE TABLE store_tenants")) {
            for (int i = 0; i < old.size(); i++) {
              during.add(old.get(i).pool().run(Statement.of(OLD_WRITES.get(i), "acme")));
            }
            awaitBlocked(old.size());
            assertThat(admin.column("SELECT count(*) FROM taggings"))
                .as("users still read")
                .containsExactly("4");
          }
        });

    for (int i = 0; i < old.size(); i++) {
      try (Admin node = old.get(i)) {
        assertThatThrownBy(during.get(i)::join).hasMessageContaining("does not exist");
        var again = Statement.of(OLD_WRITES.get(i), "acme");
        assertThatThrownBy(() -> node.pool().await(again)).hasMessageContaining("does not exist");
      }
    }
    assertHoldsTheSample();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "CREATE VIEW mine AS SELECT * FROM taggings | view mine",
        "CREATE MATERIALIZED VIEW mine AS SELECT count(*) FROM events | materialized view mine",
        "CREATE TABLE notes (tenant text, tag text, CONSTRAINT mine FOREIGN KEY (tenant, tag) REFERENCES tags) | constraint mine on table notes",
        "CREATE INDEX mine ON tags (label) | index mine",
        "CREATE POLICY mine ON taggings USING (true) | policy mine on table taggings",
        "CREATE TRIGGER mine BEFORE UPDATE ON tags FOR EACH ROW EXECUTE FUNCTION suppress_redundant_updates_trigger() | trigger mine on table tags"
      })
  void whatAUserBuiltOnTheOldTablesIsNamedAndKept(String definition, String name) {
    admin.run(definition);
    List<String> before = relations();

    assertRefused(sandbox::open, "depend on: " + name + ". Nothing has changed");

    assertThat(relations()).isEqualTo(before);
  }

  @Test
  void privilegesAreCarriedOverAndNotWidened() {
    admin.run(
        """
        GRANT SELECT ON taggings TO PUBLIC;
        GRANT SELECT (label) ON tags TO pg_monitor;
        GRANT SELECT ON tenants, tags, tag_names, tag_counts, entities, taggings, events, documents, due_hints
          TO pg_signal_backend""");

    sandbox.open().close();

    assertThat(
            admin.column(
                """
                SELECT unnest(ARRAY[
                  has_table_privilege('pg_monitor', 'taggings', 'SELECT'),
                  has_column_privilege('pg_monitor', 'tags', 'label', 'SELECT'),
                  NOT has_column_privilege('pg_monitor', 'tags', 'metadata', 'SELECT'),
                  NOT has_table_privilege('pg_monitor', 'store_taggings', 'SELECT'),
                  has_table_privilege('pg_signal_backend', 'store_events', 'SELECT'),
                  NOT has_table_privilege('pg_signal_backend', 'store_events', 'INSERT')])"""))
        .containsOnly("true");
  }

  @Test
  void aLongLogKeepsItsNumbersAcrossPagesAndGapsAndLosesWhatWasTrimmed() {
    admin.run(
        """
        INSERT INTO events SELECT 'acme', n, 'evt-' || n, 'a.b', 1, '2022-05-01Z', '2022-05-01Z', 'user', 'ann', 'deal:1', '{}'
        FROM generate_series(1, 4500) n WHERE n NOT IN (2, 3, 4450);
        UPDATE tenants SET sequence = 4500 WHERE tenant = 'acme'""");

    try (Store store = sandbox.open()) {
      List<Envelope> events = store.events().read(ACME, 3, 5_000).join().events();

      assertThat(events)
          .hasSize(4_496)
          .allMatch(event -> event.id().equals("evt-" + event.sequence()));
      byte[] first =
          admin
              .pool()
              .await(Statement.of("SELECT block FROM store_events WHERE last = 101"))
              .get(0)
              .first(byte[].class);
      assertThat(new EventBlock(101, first).events().get(0).id()).isEqualTo("acme-1-2");
    }
  }

  @Test
  void erasingEveryTenantLeavesNoRow() {
    try (Store store = sandbox.open()) {
      for (TenantId tenant : store.repository().tenants(null, 10).join()) {
        String version = store.repository().head(tenant).join().version();
        assertThat(store.repository().purge(tenant, version).join()).isTrue();
      }
    }

    assertThat(admin.column("SELECT tablename FROM pg_tables WHERE schemaname = current_schema"))
        .filteredOn(table -> !admin.column("SELECT 1 FROM " + table).isEmpty())
        .containsExactlyInAnyOrder("store_format", "store_hints");
  }

  /** Returns whether the migration ended before that many statements. */
  private boolean migrateLosingTheConnectionAfter(int statements) {
    var done = new AtomicInteger();
    try {
      migrate(
          (pid, sql) -> {
            if (!sql.endsWith("COMMIT") && done.incrementAndGet() == statements) {
              admin.run("SELECT pg_terminate_backend(" + pid + ")");
              await()
                  .pollDelay(Duration.ZERO)
                  .pollInterval(Duration.ofMillis(2))
                  .atMost(LONG)
                  .until(
                      () ->
                          admin
                              .column("SELECT 1 FROM pg_stat_activity WHERE pid = " + pid)
                              .isEmpty());
            }
          });
    } catch (StoreException e) {
      assertThat(done).as("%s", e).hasValue(statements);
      return false;
    }
    assertThat(done).hasValueLessThan(statements);
    return true;
  }

  /** Calls {@code afterEach} with the server's process and each statement that has run. */
  private void migrate(BiConsumer<Integer, String> afterEach) {
    new Schema(admin.connector(), admin.pool())
        .upgrade(
            () ->
                new Transaction(admin.connector()) {
                  private final int pid =
                      super.run("SELECT pg_backend_pid()").get(0).first(Integer.class);

                  @Override
                  List<Row> run(String sql, @Nullable Object... parameters) {
                    List<Row> rows = super.run(sql, parameters);
                    afterEach.accept(pid, sql);
                    return rows;
                  }
                });
  }

  private CompletableFuture<Void> openInTheBackground() {
    return CompletableFuture.runAsync(
        () -> sandbox.open().close(), task -> new Thread(task).start());
  }

  /** Waits for sessions that wait for this schema's tables, or for its migration. */
  private void awaitBlocked(int sessions) {
    String blocked =
        """
        SELECT pid FROM pg_locks WHERE NOT granted AND (
          relation IN (SELECT oid FROM pg_class WHERE relnamespace = current_schema::regnamespace)
          OR objid = hashtext(current_schema)::oid)""";
    await().atMost(LONG).until(() -> admin.column(blocked).size() == sessions);
  }

  private List<String> relations() {
    return admin.column(
        "SELECT relname || relkind::text FROM pg_class WHERE relnamespace = current_schema::regnamespace ORDER BY 1");
  }

  private void assertHoldsTheSample() {
    try (Store store = sandbox.open()) {
      FormatSample.assertHeldBy(store);
    }
  }
}
