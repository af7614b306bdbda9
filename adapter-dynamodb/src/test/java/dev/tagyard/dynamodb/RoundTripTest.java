package dev.tagyard.dynamodb;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.cost.Cost;
import dev.tagyard.contract.cost.Meter;
import dev.tagyard.contract.cost.WarmApply;
import dev.tagyard.contract.port.Samples;
import dev.tagyard.contract.port.TestTenant;
import dev.tagyard.domain.TenantId;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RoundTripTest {
  @AutoClose private final TableSandbox sandbox = new TableSandbox(Layer.NONE);
  private final Meter meter = new Meter();

  @ParameterizedTest
  @EnumSource
  void aWarmApplyWaitsOnAtMostFiveRequestsInSequence(WarmApply apply) {
    apply.assertWaitsOnAtMost(5, sandbox.openMetered(meter).orElseThrow(), meter);
  }

  @Test
  void aTransactionIsBilledTwiceAndAMissingItemOnce() {
    var tenant = new TestTenant(sandbox.openMetered(meter).orElseThrow(), TenantId.of("acme"));
    tenant.draft().oneOfEach(1).commit();

    Cost cost =
        meter.measure(
            () -> {
              tenant.head();
              tenant.repository().entities(TenantId.of("acme"), Set.of(Samples.DEAL)).join();
              tenant.draft().put(Samples.tagging(Samples.DEAL, 1, "ann")).events(1).commit();
            });

    assertThat(cost).isEqualTo(new Cost(3, 3, 2 + 1, 2 * 10));
  }
}
