package dev.tagyard.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.port.TestTenant;
import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.Head;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A slow, silent or overwhelmed server. */
class FaultTest {
  private static final TenantId ACME = TenantId.of("acme");
  private static final Duration SHORT = Duration.ofMillis(750);
  private static final Duration LONG = Duration.ofMinutes(1);

  private final Sandbox sandbox = PostgresFactory.shared().newSandbox();
  private final Store direct = sandbox.open();
  private final TestTenant acme = new TestTenant(direct, ACME);
  private final Admin admin = new Admin(sandbox.url());

  @BeforeEach
  void createTenant() {
    acme.draft().events(1).commit();
  }

  @AfterEach
  void removeSandbox() {
    admin.close();
    direct.close();
    sandbox.close();
  }

  @ParameterizedTest
  @EnumSource
  void oneTenantsSlowCommitHoldsUpNeitherReadsNorOtherTenants(Client client) {
    try (Store store = open(client, sandbox.url(), LONG)) {
      admin.run("BEGIN; SELECT FROM store_tenants FOR UPDATE");
      Commit commit = acme.draft().oneOfEach(1).build();
      CompletableFuture<CommitOutcome> slow = store.repository().commit(commit);

      acme.on(store).head();
      new TestTenant(store, TenantId.of("other")).draft().oneOfEach(1).commit();
      assertThat(slow).isNotDone();

      admin.run("COMMIT");
      assertThat(slow.join()).isEqualTo(CommitOutcome.COMMITTED);
    }
  }

  @Test
  void aCommitThatTheServerRefusesHalfwayIsUnavailableAndWritesNothing() {
    admin.run("ALTER TABLE store_events ADD CHECK (last < 3)");

    Commit commit = acme.draft().oneOfEach(1).events(1).build();

    assertThat(direct.repository().commit(commit).join()).isEqualTo(CommitOutcome.UNAVAILABLE);
    acme.assertStored();
  }

  @ParameterizedTest
  @EnumSource
  void aCommitWhoseReplyIsLostIsUnknownAndTheStoreRecovers(Client client) {
    try (var relay = new Relay(sandbox.url());
        Store store = open(client, relay.reroute(sandbox.url()), SHORT)) {
      // The first use of a statement needs a reply before it can be run.
      acme.on(store).draft().oneOfEach(1).commit();
      var before = relay.connections();
      Commit lost = acme.draft().oneOfEach(2).build();

      relay.loseReplies();
      assertThat(store.repository().commit(lost).join()).isEqualTo(CommitOutcome.UNKNOWN);
      await().atMost(LONG).until(() -> acme.head().equals(lost.next()));
      acme.expect(lost);
      assertThatThrownBy(acme.on(store)::head).hasMessageContaining("did not answer in time");
      assertThat(store.repository().commit(acme.draft().events(1).build()).join())
          .isEqualTo(CommitOutcome.UNAVAILABLE);
      await("silent connections are aborted")
          .atMost(LONG)
          .until(() -> Collections.disjoint(before, relay.connections()));

      relay.mend();
      await().atMost(LONG).ignoreExceptions().until(() -> !acme.on(store).head().isEmpty());
      acme.assertStored();
    }
  }

  @ParameterizedTest
  @EnumSource
  void callsBeyondTheQueuesLimitAreRefusedUnsent(Client client) {
    admin.run("BEGIN; SELECT FROM store_tenants FOR UPDATE");
    try (Store store = open(client, sandbox.url(), LONG)) {
      List<CompletableFuture<Head>> calls =
          Stream.generate(() -> store.repository().swapClaim(ACME, null, null))
              .limit(ConnectionPool.MAX_WAITING + 100)
              .toList();

      assertThatThrownBy(calls.get(calls.size() - 1)::join).hasMessageContaining("already waiting");
      assertThat(calls.get(0)).isNotDone();
    }
  }

  /** On a loaded machine, opening can take longer than a short timeout. */
  private static Store open(Client client, String url, Duration timeout) {
    return await()
        .pollDelay(Duration.ZERO)
        .atMost(LONG)
        .ignoreException(StoreException.class)
        .until(() -> client.open(url, timeout), Objects::nonNull);
  }
}
