package dev.tagyard.postgres;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.cost.WarmApply;
import dev.tagyard.contract.cost.WireTap;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RoundTripTest {
  @ParameterizedTest
  @EnumSource
  void aWarmApplyWaitsOnAtMostThreeRoundTripsOnTheWire(WarmApply apply) throws IOException {
    try (Sandbox sandbox = PostgresFactory.shared().newSandbox();
        var wire = new WireTap(sandbox.url(), 5432)) {
      apply.assertWaitsOnAtMost(3, Client.VERTX.open(wire.url()), wire.meter());
    }
  }
}
