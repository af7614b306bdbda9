package dev.tagyard.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.server.RedisServer;
import dev.tagyard.port.StoreException;
import dev.tagyard.port.StoreFormat;
import io.vertx.redis.client.Command;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class MigrationsTest {
  @AutoClose private final Rig rig = new Rig();

  private final Sandbox sandbox =
      rig.keep(new RedisFactory("Redis", () -> RedisServer.shared().url()).newSandbox());
  private final Keys keys = new Keys(RedisSettings.parse(sandbox.url()).prefix());
  private final Client client = rig.keep(RedisFactory.connect(sandbox.url()));
  private final List<Integer> ran = new ArrayList<>();

  @Test
  void openingRecordsTheCurrentFormat() {
    rig.keep(sandbox.open());

    assertThat(recorded()).isEqualTo(StoreFormat.CURRENT);
  }

  @Test
  void aNewStoreGetsTheLatestFormatWithNoStep() {
    new Migrations(List.of(noting(2), noting(3))).run(client, keys);

    assertThat(ran).isEmpty();
    assertThat(recorded()).isEqualTo(3);
  }

  @Test
  void runsTheMissingStepsInOrderAndOnce() {
    sandbox.stampFormat(1);
    var migrations = new Migrations(List.of(noting(2), noting(3)));

    migrations.run(client, keys);
    migrations.run(client, keys);

    assertThat(ran).containsExactly(2, 3);
    assertThat(recorded()).isEqualTo(3);
  }

  @Test
  void resumesAtAStepThatFailed() {
    sandbox.stampFormat(1);
    Migrations.Step failing =
        (unusedClient, unusedKeys) -> {
          throw new StoreException("interrupted");
        };
    assertThatThrownBy(() -> new Migrations(List.of(noting(2), failing)).run(client, keys))
        .hasMessage("interrupted");
    assertThat(recorded()).isEqualTo(2);

    new Migrations(List.of(noting(2), noting(3))).run(client, keys);

    assertThat(ran).containsExactly(2, 3);
  }

  @Test
  void neverLowersAFormatThatANewerNodeRecordedMeanwhile() {
    sandbox.stampFormat(1);
    Migrations.Step overtaken = (unusedClient, unusedKeys) -> sandbox.stampFormat(9);

    assertThatThrownBy(() -> new Migrations(List.of(overtaken)).run(client, keys))
        .hasMessageContaining("format 9");
    assertThat(recorded()).isEqualTo(9);
  }

  private Migrations.Step noting(int format) {
    return (unusedClient, unusedKeys) -> ran.add(format);
  }

  private int recorded() {
    return client.send(Command.GET, keys.format(), List.of()).join().toInteger();
  }
}
