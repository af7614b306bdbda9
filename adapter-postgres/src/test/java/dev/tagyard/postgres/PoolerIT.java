package dev.tagyard.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.port.FormatSample;
import dev.tagyard.contract.port.TestTenant;
import dev.tagyard.domain.TenantId;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.Store;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Behind a PgBouncer with one connection to the server, which every client therefore shares. */
@ParameterizedClass
@EnumSource(Client.class)
class PoolerIT {
  private static final TenantId ACME = TenantId.of("acme");
  private static final Duration LONG = Duration.ofMinutes(1);
  private static final String LEFT_ON_THE_SESSION =
      """
      SELECT name FROM pg_prepared_statements
      UNION ALL SELECT pg_listening_channels()
      UNION ALL SELECT locktype FROM pg_locks WHERE pid = pg_backend_pid() AND locktype = 'advisory'
      UNION ALL SELECT name FROM pg_settings WHERE source = 'session'
        AND name NOT IN ('application_name', 'client_encoding', 'DateStyle', 'TimeZone')""";

  @Parameter private Client client;

  private final PgBouncer pooler = new PgBouncer(1);
  private final Sandbox sandbox = PostgresFactory.shared().newSandbox();
  private final String url =
      pooler.urlWith("schema", PostgresUrl.parse(sandbox.url()).address().schema());

  @AfterEach
  void removeSandbox() {
    pooler.close();
    sandbox.close();
  }

  @Test
  void itMigratesAndWorksAndLeavesNothingOnTheServersConnection() throws Exception {
    var formats = new FormatTest();
    formats.load(formats.sampleOf(1), sandbox);

    try (Store store = client.open(url, LONG);
        var next = new Admin(url)) {
      FormatSample.assertHeldBy(store);
      var tenant = new TestTenant(store, TenantId.of("new"));
      for (int round = 1; round <= 6; round++) {
        tenant.draft().oneOfEach(round).commit();
      }
      tenant.assertStored();

      assertThat(next.column(LEFT_ON_THE_SESSION)).isEmpty();
    }
  }

  @Test
  void itPollsMoreOftenAndStillWakesNodesThatConnectDirectly() {
    try (Store pooled = client.open(url, LONG);
        Store direct = client.open(sandbox.url(), LONG)) {
      var woken = new AtomicBoolean();
      direct.events().onGrowth(tenant -> woken.set(true));

      new TestTenant(pooled, ACME).draft().events(1).commit();

      await().atMost(LONG).untilTrue(woken);
      assertThat(pooled.pace().logPoll()).isLessThan(direct.pace().logPoll());
    }
  }

  @Test
  void aCommitWhoseServerVanishesBehindThePoolerIsUnknown() {
    try (Store store = client.open(url, LONG);
        var admin = new Admin(sandbox.url())) {
      var tenant = new TestTenant(store, ACME);
      tenant.draft().events(1).commit();
      admin.run("BEGIN; SELECT FROM store_tenants FOR UPDATE");

      var outcome = store.repository().commit(tenant.draft().events(1).build());
      String end =
          "SELECT pg_terminate_backend(pid) FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY (pg_blocking_pids(pid))";
      await().atMost(LONG).until(() -> !admin.column(end).isEmpty());

      assertThat(outcome.join()).isEqualTo(CommitOutcome.UNKNOWN);
      admin.run("COMMIT");
      await().atMost(LONG).ignoreExceptions().untilAsserted(tenant::assertStored);
    }
  }
}
