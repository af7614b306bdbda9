package dev.tagyard.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.tagyard.contract.port.TestTenant;
import dev.tagyard.contract.server.LocalProcess;
import dev.tagyard.contract.server.MovableAddress;
import dev.tagyard.contract.server.RedisServer;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.Store;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class FailoverTest {
  private static final List<Function<Store, CompletableFuture<?>>> READS =
      List.of(
          store -> store.repository().head(Rig.ACME),
          store -> store.repository().tenants(null, 10),
          store -> store.events().read(Rig.ACME, 0, 10),
          Store::time);

  @AutoClose private final Rig rig = new Rig();

  @Test
  void aDemotedPrimaryAnswersNothingAndTheStoreFollowsItsAddress() {
    RedisServer old = rig.keep(RedisServer.durable("--repl-diskless-sync-delay", "0"));
    var address = rig.keep(new MovableAddress(old.url()));
    TestTenant tenant = rig.populated(address.url());
    List<RedisStore> connected = READS.stream().map(read -> rig.open(address.url())).toList();
    RedisServer next =
        rig.keep(RedisServer.durable("--replicaof", LocalProcess.HOST, "" + old.port()));
    await()
        .atMost(Rig.PATIENCE)
        .until(() -> next.command("INFO replication").contains("master_link_status:up"));

    next.command("REPLICAOF NO ONE");
    next.command("ACL SETUSER default -psync -sync"); // Keeps the old one stale.
    old.command("REPLICAOF " + LocalProcess.HOST + " " + next.port());
    tenant.on(rig.open(next.url())).draft().oneOfEach(2).commit();

    for (int index = 0; index < READS.size(); index++) {
      for (String connection : List.of("open", "new")) {
        assertThatThrownBy(READS.get(index).apply(connected.get(index))::join)
            .as("read %d on the %s connection", index, connection)
            .hasMessageContaining("not a primary");
      }
    }
    assertThat(tenant.repository().commit(tenant.draft().events(1).build()).join())
        .isEqualTo(CommitOutcome.UNAVAILABLE);

    address.moveTo(next.url());
    tenant.draft().oneOfEach(3).commit();
    tenant.assertStored();
  }
}
