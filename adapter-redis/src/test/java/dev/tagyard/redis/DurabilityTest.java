package dev.tagyard.redis;

import static dev.tagyard.redis.OpeningTest.assertOneLine;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.contract.server.RedisCluster;
import dev.tagyard.contract.server.RedisServer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class DurabilityTest {
  private static final String APPEND = "CONFIG SET appendonly yes appendfsync always";
  private static final String KEEP = "CONFIG SET maxmemory-policy noeviction";
  private static final String EVICT = "CONFIG SET maxmemory 1gb maxmemory-policy allkeys-lru";

  @AutoClose private final Rig rig = new Rig();

  @Test
  void aServerThatCanLoseTheDataIsRefusedUntilTheNamedCommandsAreRun() {
    RedisServer server = rig.keep(RedisServer.inMemory());
    String url = server.url().replace("?durability=none", "");
    server.command(EVICT);

    assertThatThrownBy(() -> rig.open(url))
        .hasMessageContainingAll(APPEND, KEEP, "durability=none");
    assertThat(server.command("DBSIZE")).isEqualTo("0");
    server.command(APPEND);
    assertThatThrownBy(() -> rig.open(url))
        .hasMessageContaining(KEEP)
        .hasMessageNotContaining(APPEND);
    server.command(KEEP);

    rig.populated(url).assertStored();
    assertThat(rig.warnings()).isEmpty();
    server.kill(); // It will not shut down while it writes its first append-only file.
  }

  @Test
  void theUrlCanAcceptTheLoss() {
    RedisServer server = rig.keep(RedisServer.inMemory());
    server.command(EVICT);

    rig.populated(server.url()).assertStored();
    assertThat(rig.warnings()).isEmpty();
  }

  @Test
  void policiesThatCannotEvictOurKeysAreAcceptedAndALateSyncIsAWarning() {
    RedisServer server = rig.keep(RedisServer.durable("--maxmemory-policy", "allkeys-lru"));
    rig.open(server.url());
    server.command("CONFIG SET maxmemory 1gb maxmemory-policy volatile-lru appendfsync everysec");
    rig.open(server.url());

    assertThat(rig.warnings()).singleElement().asString().contains("everysec");
  }

  @Test
  void theCheckNeedsInfoButNotConfig() {
    RedisServer server = rig.keep(RedisServer.durable());
    server.command(EVICT);

    server.command("ACL SETUSER default -config");
    assertOneLine(() -> rig.open(server.url()), KEEP);
    server.command("ACL SETUSER default -info");
    assertOneLine(() -> rig.open(server.url()), "+info");
    rig.populated(server.url() + "?durability=none").assertStored();
  }

  @Test
  void everyPrimaryOfAClusterIsChecked() {
    RedisCluster cluster = rig.keep(RedisCluster.start());
    RedisServer second = cluster.nodes().get(1);
    RedisServer third = cluster.nodes().get(2);
    second.command("CONFIG SET appendonly no");
    third.command(EVICT);

    assertThatThrownBy(() -> rig.open(cluster.url()))
        .hasMessageContainingAll(
            second.port() + " keeps no append-only file", third.port() + " may evict");
  }
}
