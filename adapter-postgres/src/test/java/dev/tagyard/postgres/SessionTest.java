package dev.tagyard.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.port.Samples;
import dev.tagyard.contract.port.TestTenant;
import dev.tagyard.domain.TenantId;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.DueHint;
import dev.tagyard.port.Store;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The store sets nothing on its sessions, and works whatever the database's defaults are. */
class SessionTest {
  private static final TenantId ACME = TenantId.of("acme");
  private static final Duration LONG = Duration.ofMinutes(1);

  private final Sandbox sandbox = PostgresFactory.shared().newSandbox();
  private final Admin admin = new Admin(sandbox.url());

  @AfterEach
  void removeSandbox() {
    admin.close();
    sandbox.close();
  }

  @Test
  void aConnectionStartsWithOnlyWhatAPoolerAccepts() {
    var pool = new ConnectionPool(connector(LONG), new ConnectionPool.Options(1, 1, LONG));
    try {
      var set = Statement.of("SELECT name FROM pg_settings WHERE source IN ('client', 'session')");
      assertThat(pool.list(set, row -> row.first(String.class)).join())
          .containsExactlyInAnyOrder("application_name", "client_encoding");
    } finally {
      pool.close().join();
    }
  }

  @Test
  void theServerEndsEveryWaitForALock() {
    sandbox.open().close();
    new Schema(connector(Duration.ofMillis(10)), admin.pool())
        .upgrade(() -> new Transaction(admin.connector()));
    try (var other = new Admin(sandbox.url())) {
      other.run("BEGIN; LOCK store_tenants, store_hints");
      var pools = new Pools(admin.pool(), admin.pool(), admin.pool());
      var repository =
          new PostgresRepository(pools, new Statements(admin.connector().address()), grown -> {});

      for (CompletableFuture<?> call :
          List.of(
              repository.head(ACME),
              repository.tenants(null, 1),
              repository.swapClaim(ACME, null, "mine"),
              repository.markDue(new DueHint(ACME, "task", Samples.NOON, "token")),
              repository.purge(ACME, "v1"))) {
        assertThatThrownBy(call::join).hasMessageContaining("lock timeout");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"read committed", "repeatable read", "serializable"})
  void ofTwoCommitsThatRaceOneConflicts(String isolation) {
    try (Store store = openWith("default_transaction_isolation", isolation)) {
      var tenant = new TestTenant(store, ACME);
      tenant.draft().events(1).commit();

      admin.run("BEGIN; SELECT FROM store_tenants FOR UPDATE");
      var first = store.repository().commit(tenant.draft().oneOfEach(1).build());
      var second = store.repository().commit(tenant.draft().oneOfEach(2).build());
      awaitBlocked(2);
      admin.run("COMMIT");

      assertThat(List.of(first.join(), second.join()))
          .containsExactlyInAnyOrder(CommitOutcome.COMMITTED, CommitOutcome.CONFLICT);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"read committed", "repeatable read", "serializable"})
  void aPurgeRemovesWhatASwapAddedWhileItWaited(String isolation) {
    try (Store store = openWith("default_transaction_isolation", isolation)) {
      String version = new TestTenant(store, ACME).draft().events(1).commit().next().version();

      admin.run("BEGIN; SELECT store_swap('acme', 6::smallint, 'late', NULL, 'value')");
      var purge = store.repository().purge(ACME, version);
      awaitBlocked(1);
      admin.run("COMMIT");

      assertThat(purge.join()).isTrue();
      assertThat(admin.column("SELECT value FROM store_entries")).isEmpty();
    }
  }

  @Test
  void theClockIsReadInAnyStyleOfDates() {
    try (Store store = openWith("DateStyle", "German")) {
      Instant before = Instant.parse(admin.column("SELECT clock_timestamp()").get(0));
      Instant time = store.time().join().orElseThrow();
      assertThat(time)
          .isBetween(before, Instant.parse(admin.column("SELECT clock_timestamp()").get(0)));
    }
  }

  /** The setting stands in for a default of the database or the role. */
  private Store openWith(String setting, String value) {
    String option = "-c%20" + setting + "%3D" + value.replace(" ", "%5C%20");
    return Client.VERTX.open(sandbox.url() + "&options=" + option, LONG);
  }

  private Connector connector(Duration timeout) {
    return Client.VERTX.connector(sandbox.url(), timeout);
  }

  private void awaitBlocked(int sessions) {
    String blocked =
        """
        SELECT DISTINCT pid FROM pg_locks WHERE cardinality(pg_blocking_pids(pid)) > 0
          AND relation = 'store_tenants'::regclass""";
    await().atMost(LONG).until(() -> admin.column(blocked).size() == sessions);
  }
}
