package dev.tagyard.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.tagyard.contract.port.TestTenant;
import dev.tagyard.contract.server.RedisServer;
import dev.tagyard.domain.TenantId;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.Head;
import dev.tagyard.port.StoreException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class OutageTest {
  @AutoClose private final Rig rig = new Rig();

  private final RedisServer server = rig.keep(RedisServer.durable());

  @Test
  void survivesAFlushedScriptCache() {
    TestTenant tenant = rig.populated(server.url());
    tenant.assertStored();

    assertThat(server.command("SCRIPT FLUSH")).isEqualTo("OK");

    tenant.draft().oneOfEach(2).commit();
    tenant.assertStored();
  }

  @Test
  void failsWhileTheServerIsAwayAndGoesOnFromItsAppendOnlyFile() {
    TestTenant tenant = rig.populated(server.url());
    List<TenantId> woken = new CopyOnWriteArrayList<>();
    rig.open(server.url()).events().onGrowth(woken::add);

    server.kill();
    assertThatThrownBy(tenant::head).cause().isInstanceOf(StoreException.class);
    assertThat(attempt(tenant)).isEqualTo(CommitOutcome.UNAVAILABLE);
    server.restart();

    tenant.assertStored();
    woken.clear();
    await()
        .atMost(Rig.PATIENCE)
        .until(
            () -> {
              tenant.draft().events(1).commit();
              return woken.contains(Rig.ACME);
            });
  }

  @Test
  void aCommitThatASilentServerHoldsIsUnknownAndTheNextIsUnavailable() {
    TestTenant patient = rig.populated(server.url());
    TestTenant hasty =
        patient.on(
            await()
                .atMost(Rig.PATIENCE)
                .ignoreExceptions()
                .until(() -> rig.open(server.url() + "?timeout=PT1S"), Objects::nonNull));

    server.command("CLIENT PAUSE 600000 ALL");
    assertThat(attempt(hasty)).isEqualTo(CommitOutcome.UNKNOWN);
    assertThat(attempt(hasty)).isEqualTo(CommitOutcome.UNAVAILABLE);
    assertThatThrownBy(hasty::head).cause().isInstanceOf(StoreException.class);
    server.kill();
    server.restart();

    Rig.awaitReachable(hasty);
    patient.assertStored();
  }

  @Test
  void refusesCallsPastItsBoundAndAnswersAllBelowIt() {
    TestTenant tenant = rig.populated(server.url());
    Head head = tenant.head();

    tenant.swapClaim("other", null); // Loads the script, so that the server holds the next.
    server.command("CLIENT PAUSE 600000 WRITE");
    CompletableFuture<Head> held = tenant.repository().swapClaim(Rig.ACME, "other", null);
    List<CompletableFuture<Head>> behind =
        Stream.generate(() -> tenant.repository().head(Rig.ACME))
            .limit(Client.MAX_WAITING - 1)
            .toList();
    assertThatThrownBy(tenant::head).hasMessageContaining("already waiting");
    server.command("CLIENT UNPAUSE");

    assertThat(held.join()).isEqualTo(head);
    assertThat(behind).allMatch(read -> read.join().equals(head));
  }

  @Test
  void aFullServerRefusesCommitsWholeAndStillReadsTrimsAndPurges() {
    TestTenant tenant = rig.populated(server.url());

    server.command("CONFIG SET maxmemory 1");

    assertThat(attempt(tenant)).isEqualTo(CommitOutcome.UNAVAILABLE);
    assertThat(attempt(tenant)).isEqualTo(CommitOutcome.UNAVAILABLE);
    assertThat(rig.warnings()).singleElement().asString().contains("OOM");
    tenant.trim(1);
    tenant.on(rig.open(server.url())).assertStored();
    assertThat(tenant.purgeStep()).isTrue();
  }

  @Test
  void aKeyOfTheWrongTypeStopsACommitBeforeItsFirstWrite() {
    TestTenant tenant = rig.populated(server.url());
    server.command("RENAME tagyard:{acme}:keys:8 aside");
    server.command("SET tagyard:{acme}:keys:8 foreign");

    assertThat(attempt(tenant)).isEqualTo(CommitOutcome.UNAVAILABLE);

    assertThat(rig.warnings()).singleElement().asString().contains("keys:8 is a string");
    server.command("RENAME aside tagyard:{acme}:keys:8");
    tenant.assertStored();
  }

  @Test
  void aMissingPermissionStopsACommitBeforeItsFirstWrite() {
    TestTenant tenant = rig.populated(server.url());
    server.command("ACL SETUSER default -set");

    assertThat(attempt(tenant)).isEqualTo(CommitOutcome.UNAVAILABLE);

    assertThat(rig.warnings()).singleElement().asString().contains("may not run SET");
    tenant.assertStored();
  }

  private static CommitOutcome attempt(TestTenant tenant) {
    return tenant.repository().commit(tenant.draft().oneOfEach(2).build()).join();
  }
}
