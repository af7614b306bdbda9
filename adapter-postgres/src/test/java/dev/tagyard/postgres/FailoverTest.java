package dev.tagyard.postgres;

import static dev.tagyard.postgres.OpeningTest.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.tagyard.contract.port.TestTenant;
import dev.tagyard.contract.server.MovableAddress;
import dev.tagyard.contract.server.PostgresServer;
import dev.tagyard.domain.TenantId;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.Store;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class FailoverTest {
  private static final TenantId ACME = TenantId.of("acme");
  private static final Duration LONG = Duration.ofMinutes(1);

  @AutoClose private final PostgresServer old = PostgresServer.durable("fsync=off");
  @AutoClose private final MovableAddress address = new MovableAddress(old.url());

  @Test
  void anOldPrimaryThatComesBackAsAStandbyAnswersNothingAndTheStoreFollowsItsAddress() {
    try (PostgresServer next = old.synchronousStandby();
        Store store = open(address.url())) {
      var tenant = new TestTenant(store, ACME);
      tenant.draft().oneOfEach(1).commit();

      old.stop();
      next.promote();
      old.restartAsStandby();
      try (Store ahead = open(next.url())) {
        tenant.on(ahead).draft().oneOfEach(2).commit();
      }

      assertThatThrownBy(tenant::head).hasMessageContaining("it is a standby");
      assertThatThrownBy(() -> tenant.read(0, 1_000)).hasMessageContaining("it is a standby");
      assertThatThrownBy(store.time()::join).hasMessageContaining("it is a standby");
      assertThat(attempt(tenant)).isEqualTo(CommitOutcome.UNAVAILABLE);
      assertRefused(() -> open(old.url()), "it is a standby");

      address.moveTo(next.url());
      tenant.draft().oneOfEach(3).commit();
      tenant.assertStored();
    }
  }

  @Test
  void aServerThatTurnsReadOnlyUnderOpenConnectionsIsLeftByBusyAndIdleStores() {
    try (Store busy = open(old.url());
        Store idle = open(old.url())) {
      var tenant = new TestTenant(busy, ACME);
      tenant.draft().oneOfEach(1).commit();
      tenant.assertStored();
      tenant.on(idle).assertStored();

      setReadOnly("on");
      assertThat(attempt(tenant)).isEqualTo(CommitOutcome.UNAVAILABLE);
      assertThatThrownBy(tenant::head).hasMessageContaining("it is read-only");
      await()
          .atMost(LONG)
          .untilAsserted(
              () -> assertThatThrownBy(tenant.on(idle)::head).hasMessageContaining("read-only"));
      try (Store onlyReads = open(old.url())) {
        tenant.on(onlyReads).assertStored();
      }

      setReadOnly("off");
      tenant.draft().oneOfEach(2).commit();
      tenant.on(idle).assertStored();
    }
  }

  /** Sessions take a reloaded setting before their next statement, once they have been told. */
  private void setReadOnly(String value) {
    Admin.run(old.url(), "ALTER SYSTEM SET default_transaction_read_only = " + value);
    Admin.run(old.url(), "SELECT pg_reload_conf()");
    await()
        .atMost(LONG)
        .until(
            () -> {
              try (var admin = new Admin(old.url())) {
                return admin.column("SHOW transaction_read_only").contains(value);
              }
            });
  }

  private static Store open(String url) {
    return Client.VERTX.open(url, LONG);
  }

  private static CommitOutcome attempt(TestTenant tenant) {
    return tenant.repository().commit(tenant.draft().events(1).build()).join();
  }
}
