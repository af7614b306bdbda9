package dev.tagyard.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.tagyard.contract.port.TestTenant;
import dev.tagyard.contract.server.LocalProcess;
import dev.tagyard.contract.server.RedisCluster;
import dev.tagyard.contract.server.RedisServer;
import dev.tagyard.domain.TenantId;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.Head;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ClusterTest {
  /** Its slot is the first node's, which the URL names. */
  private static final TenantId ON_FIRST = TenantId.of("b");

  private static final TenantId ON_SECOND = TenantId.of("c");

  @AutoClose private final Rig rig = new Rig();

  private final RedisCluster cluster = rig.keep(RedisCluster.start());
  private final RedisServer first = cluster.nodes().get(0);
  private final RedisServer second = cluster.nodes().get(1);

  @Test
  void followsATenantWhoseSlotMoves() {
    var tenant = new TestTenant(rig.open(cluster.url()), ON_FIRST);
    tenant.draft().oneOfEach(1).commit();
    Head head = tenant.head();
    TenantKeys keys = new Keys("tagyard").of(ON_FIRST);
    assertThat(first.command("CLUSTER KEYSLOT " + keys.head()))
        .isEqualTo("" + HashSlot.of(keys.head()));
    String setSlot = "CLUSTER SETSLOT " + HashSlot.of(keys.head());
    List<String> names =
        RedisFactory.keysUnder(rig.keep(RedisFactory.connect(cluster.url())), keys.prefix());

    second.command(setSlot + " IMPORTING " + first.command("CLUSTER MYID"));
    first.command(setSlot + " MIGRATING " + second.command("CLUSTER MYID"));
    assertThat(
            first.command(
                "MIGRATE 127.0.0.1 "
                    + second.port()
                    + " \"\" 0 60000 KEYS "
                    + String.join(" ", names)))
        .isEqualTo("OK");
    assertThat(tenant.head()).isEqualTo(head);
    assertThat(tenant.repository().commit(tenant.draft().oneOfEach(2).build()).join())
        .isEqualTo(CommitOutcome.UNAVAILABLE);
    Stream.of(second, first)
        .forEach(node -> node.command(setSlot + " NODE " + second.command("CLUSTER MYID")));

    tenant.draft().oneOfEach(3).commit();
    tenant.assertStored();
  }

  @Test
  void servesOtherTenantsWhileANodeIsDownAndFindsItsSuccessor() {
    cluster
        .nodes()
        .forEach(
            node ->
                node.command(
                    "CONFIG SET cluster-require-full-coverage no repl-diskless-sync-delay 0"));
    Store store = rig.open(cluster.url());
    var stranded = new TestTenant(store, ON_FIRST);
    var other = new TestTenant(store, ON_SECOND);
    stranded.draft().oneOfEach(1).commit();
    other.draft().oneOfEach(1).commit();
    List<TenantId> woken = new CopyOnWriteArrayList<>();
    store.events().onGrowth(woken::add);
    RedisServer replica = replicaOfFirst();

    first.kill();
    assertThatThrownBy(stranded::head).cause().isInstanceOf(StoreException.class);
    other.draft().oneOfEach(2).commit();
    assertThat(replica.command("CLUSTER FAILOVER TAKEOVER")).isEqualTo("OK");

    Rig.awaitReachable(stranded);
    woken.clear();
    await()
        .atMost(Rig.PATIENCE)
        .until(
            () -> {
              stranded.draft().events(1).commit();
              return woken.contains(ON_FIRST);
            });
    assertThat(stranded.tagsNamed("name-1")).hasSize(1);
  }

  private RedisServer replicaOfFirst() {
    int busPort = LocalProcess.freePort();
    RedisServer replica =
        rig.keep(
            RedisServer.durable(
                "--cluster-enabled",
                "yes",
                "--cluster-port",
                "" + busPort,
                "--cluster-require-full-coverage",
                "no"));
    cluster
        .nodes()
        .forEach(node -> node.command("CLUSTER MEET 127.0.0.1 " + replica.port() + " " + busPort));
    await()
        .atMost(Rig.PATIENCE)
        .until(
            () ->
                replica.command("CLUSTER REPLICATE " + first.command("CLUSTER MYID")).equals("OK"));
    await()
        .atMost(Rig.PATIENCE)
        .until(() -> replica.command("INFO replication").contains("master_link_status:up"));
    return replica;
  }
}
