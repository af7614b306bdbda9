package dev.tagyard.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.port.Draft;
import dev.tagyard.contract.port.Samples;
import dev.tagyard.contract.port.TestTenant;
import dev.tagyard.contract.server.RedisServer;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.Write;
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
  void removingTheLastTaggingLeavesOnlyTheHead() {
    Tagging tagging = Samples.scheduled(Samples.DEAL, 1, "ann");
    tenant.draft().put(tagging).commit();

    tenant.draft().delete(tagging).delete(Samples.DEAL).commit();

    assertThat(RedisFactory.keysUnder(client, keys.prefix())).containsExactly(keys.head());
  }

  @Test
  void aValueMovesBetweenTheMemberAndTheHashAsItsLengthChanges() {
    StoreKey key = Samples.VISITS.key("deal", "42", StoreKey.numberPart(1));
    String hash = keys.hash(Samples.VISITS.number());

    for (int length : List.of(64, 65, 0, 500, 501, 1, 2, 65)) {
      tenant.draft().write(Write.put(key, "v".repeat(length))).commit();

      tenant.assertStored();
      assertThat(RedisFactory.keysUnder(client, hash)).hasSize(length > 64 ? 1 : 0);
    }
    tenant.draft().write(Write.delete(key)).commit();
    assertThat(RedisFactory.keysUnder(client, keys.prefix())).containsExactly(keys.head());
  }

  @Test
  void aCommitHasFewArgumentsHoweverManyEntitiesTagsAndTaggersItTouches() {
    try (var proxy = new ScriptProxy(sandbox.url(), ScriptProxy.NEVER);
        Store store = RedisStore.open(RedisFactory.VERTX, proxy.url())) {
      Draft draft = tenant.on(store).draft().events(4_000);
      IntStream.range(0, 4_000)
          .forEach(i -> draft.put(Samples.scheduled(Samples.deal("d" + i), i, "t" + i)));

      draft.commit();

      assertThat(proxy.mostArguments()).as("ElastiCache Serverless allows 3,999").isBetween(20, 40);
    }
  }

  @Test
  void commitsFortyThousandRecordsAndEventsAsOneAndPurgesEveryKey() {
    Draft unit = tenant.draft().events(20_000);
    IntStream.range(0, 20_000)
        .forEach(i -> unit.put(Samples.tagging(Samples.DEAL, i % 10, "tagger-" + i)));

    unit.commit();

    assertThat(
            client
                .send(Command.ZCARD, keys.sortedSet(Keyspace.OF_ENTITY.number()), List.of())
                .join()
                .toInteger())
        .isEqualTo(20_000);
    assertThat(tenant.eventsAfter(0)).hasSize(20_000);
    tenant.erase();
    assertThat(RedisFactory.keysUnder(client, keys.prefix())).isEmpty();
  }
}
