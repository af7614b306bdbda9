package dev.tagyard.contract.cost;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.IfMatch;
import dev.tagyard.domain.tagging.Operation;
import dev.tagyard.domain.tagging.Remove;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import dev.tagyard.port.Store;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

/** The ways to apply an existing, unscheduled tag in a tenant that this node wrote to last. */
public enum WarmApply {
  TO_A_NEW_ENTITY(Apply.tags("hot"), Remove.tags("hot")),
  BESIDE_ANOTHER_TAG(Apply.tags("hot"), Apply.tags("new")),
  AS_A_SECOND_TAGGER(Apply.tags("hot").by("bob"), Apply.tags("hot").by("ann")),
  ONCE_MORE(Apply.tags("hot"), Apply.tags("hot"));

  @SuppressWarnings("ImmutableEnumChecker") // Operations are immutable records.
  private final Operation measured;

  @SuppressWarnings("ImmutableEnumChecker")
  private final Operation before;

  WarmApply(Operation measured, Operation before) {
    this.measured = measured;
    this.before = before;
  }

  /**
   * Asserts that it waits on no more round trips than this, and closes the store. A meter can only
   * count too many, so one sample within the limit proves it.
   */
  public void assertWaitsOnAtMost(int roundTrips, Store store, Meter meter) {
    try (Tagyard node = Tagyard.on(store).withoutBackgroundWork().build()) {
      Tenant acme = node.tenant("acme");
      acme.apply(EntityRef.of("deal", "first"), Apply.tags("hot", "new")).join();
      var deals = new AtomicInteger();
      await()
          .atMost(Duration.ofMinutes(1))
          .untilAsserted(
              () -> {
                EntityRef deal = EntityRef.of("deal", Integer.toString(deals.incrementAndGet()));
                acme.write(deal, before, IfMatch.ANY).join();
                Cost cost = meter.measure(() -> acme.write(deal, measured, IfMatch.ANY).join());
                assertThat(cost.roundTrips()).as("round trips").isBetween(1, roundTrips);
              });
    }
  }
}
