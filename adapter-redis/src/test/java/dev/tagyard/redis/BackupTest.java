package dev.tagyard.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tagyard.contract.port.Samples;
import dev.tagyard.contract.port.TestTenant;
import dev.tagyard.contract.server.RedisServer;
import dev.tagyard.domain.TenantId;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The steps of docs/stores/redis.md. */
class BackupTest {
  @AutoClose private final Rig rig = new Rig();

  @Test
  void aNewServerServesTheSameFromASnapshot() throws IOException {
    RedisServer old = rig.keep(RedisServer.durable());
    TestTenant tenant = rig.populated(old.url());
    tenant.draft().oneOfEach(2).commit();
    tenant.trim(1);
    old.command("BGSAVE");
    awaitPersistence(old, "rdb_bgsave_in_progress:0", "rdb_last_bgsave_status:ok");

    RedisServer fresh = rig.keep(RedisServer.inMemory());
    fresh.stop();
    Files.copy(old.directory().resolve("dump.rdb"), fresh.directory().resolve("dump.rdb"));
    fresh.restart();
    fresh.command("CONFIG SET appendonly yes appendfsync always");
    awaitRewrite(fresh);
    TestTenant restored = tenant.on(rig.open(fresh.url()));
    restored.assertStored();
    restored.draft().oneOfEach(3).commit();
    fresh.kill();

    RedisServer next = rig.keep(RedisServer.durable("--dir", fresh.directory().toString()));
    tenant.on(rig.open(next.url())).assertStored();
  }

  @Test
  void rewritingTheAppendOnlyFileKeepsTenantsAndForgetsAnErasedOne() throws IOException {
    RedisServer server = rig.keep(RedisServer.durable("--rdbcompression", "no"));
    TestTenant kept = rig.populated(server.url());
    var erased = new TestTenant(kept.store(), TenantId.of("gone"));
    erased.draft().put(Samples.tagging(Samples.deal("confidential"), 1, "ann")).commit();
    erased.erase();
    assertThat(appendOnlyText(server)).contains("confidential");

    server.command("BGREWRITEAOF");
    awaitRewrite(server);
    kept.draft().oneOfEach(2).commit();
    server.kill();
    server.restart();

    assertThat(appendOnlyText(server)).doesNotContain("confidential");
    Rig.awaitReachable(kept);
    kept.assertStored();
  }

  private static String appendOnlyText(RedisServer server) throws IOException {
    var text = new StringBuilder();
    try (DirectoryStream<Path> files =
        Files.newDirectoryStream(server.directory().resolve("appendonlydir"))) {
      for (Path file : files) {
        text.append(Files.readString(file, StandardCharsets.ISO_8859_1));
      }
    }
    return text.toString();
  }

  private static void awaitRewrite(RedisServer server) {
    awaitPersistence(
        server,
        "aof_rewrite_in_progress:0",
        "aof_rewrite_scheduled:0",
        "aof_last_bgrewrite_status:ok");
  }

  private static void awaitPersistence(RedisServer server, String... lines) {
    await()
        .atMost(Rig.PATIENCE)
        .untilAsserted(() -> assertThat(server.command("INFO persistence")).contains(lines));
  }
}
