package dev.tagyard.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.port.Draft;
import dev.tagyard.contract.port.Samples;
import dev.tagyard.contract.port.TestTenant;
import dev.tagyard.contract.server.RedisServer;
import dev.tagyard.domain.tagging.Tagging;
import io.vertx.redis.client.Command;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class LayoutTest {
  @AutoClose private final Rig rig = new Rig();

  private final Sandbox sandbox =
      rig.keep(new RedisFactory("Redis", () -> RedisServer.shared().url()).newSandbox());
  private final TenantKeys keys =
      new Keys(RedisSettings.parse(sandbox.url()).prefix()).of(Rig.ACME);
  private final Client client = rig.keep(RedisFactory.connect(sandbox.url()));
  private final TestTenant tenant = new TestTenant(rig.keep(sandbox.open()), Rig.ACME);

  @Test
  void removingTheLastTaggingLeavesNoPartitionBehind() {
    Tagging tagging = Samples.scheduled(Samples.DEAL, 1, "ann");
    tenant.draft().put(tagging).commit();

    tenant.draft().delete(tagging).delete(Samples.DEAL).commit();

    assertThat(RedisFactory.keysUnder(client, keys.prefix())).containsExactly(keys.head());
  }

  @Test
  void commitsFortyThousandRecordsAndEventsAsOneAndPurgesEveryKey() {
    Draft unit = tenant.draft().events(20_000);
    IntStream.range(0, 20_000)
        .forEach(i -> unit.put(Samples.tagging(Samples.DEAL, i % 10, "tagger-" + i)));

    unit.commit();

    assertThat(client.send(Command.HLEN, keys.taggings(), List.of()).join().toInteger())
        .isEqualTo(20_000);
    assertThat(client.send(Command.XLEN, keys.log(), List.of()).join().toInteger())
        .isEqualTo(20_000);
    assertThat(tenant.purgeStep()).as("one step is bounded").isFalse();
    tenant.erase();
    assertThat(RedisFactory.keysUnder(client, keys.prefix())).isEmpty();
  }
}
