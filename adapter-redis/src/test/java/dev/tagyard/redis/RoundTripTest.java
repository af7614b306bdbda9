package dev.tagyard.redis;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.cost.WarmApply;
import dev.tagyard.contract.cost.WireTap;
import dev.tagyard.contract.server.RedisServer;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RoundTripTest {
  @ParameterizedTest
  @EnumSource
  void aWarmApplyWaitsOnAtMostThreeRoundTripsOnTheWire(WarmApply apply) throws IOException {
    try (Sandbox sandbox =
            new RedisFactory("Redis", () -> RedisServer.shared().url()).newSandbox();
        var wire = new WireTap(sandbox.url(), 6379)) {
      apply.assertWaitsOnAtMost(3, RedisStore.open(RedisFactory.VERTX, wire.url()), wire.meter());
    }
  }
}
