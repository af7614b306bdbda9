package dev.tagyard.contract.port;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tagyard.contract.Contract;
import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.SharedSandbox;
import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Pace;
import dev.tagyard.port.Store;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;

/** How a follower learns that a log has grown. */
public interface WakeUpContract extends Contract {
  /** A store that would have its followers poll less often than this must wake them. */
  Duration LONGEST_UNAIDED_POLL = Duration.ofSeconds(2);

  @Test
  default void anotherNodesCommitWakesEveryListenerUnlessTheStoreReliesOnPolling(Sandbox sandbox) {
    Store follower = sandbox.open();
    Set<TenantId> first = listenTo(follower);
    Set<TenantId> second = listenTo(follower);
    var tenant = new TestTenant(sandbox.open(), TenantId.of("acme"));
    boolean mustWake =
        factory().sendsWakeUps() || follower.pace().logPoll().compareTo(LONGEST_UNAIDED_POLL) > 0;

    // Any one wake-up may be lost, so the log keeps growing.
    await()
        .pollDelay(Duration.ZERO)
        .pollInSameThread()
        .atMost(Duration.ofSeconds(60))
        .until(
            () -> {
              tenant.draft().events(1).commit();
              return !mustWake || (!first.isEmpty() && !second.isEmpty());
            });

    tenant.on(follower).assertStored();
    assertThat(List.copyOf(first)).isSubsetOf(tenant.id());
    assertThat(List.copyOf(second)).isSubsetOf(tenant.id());
  }

  @Test
  default void aClosedStoreWakesNobody(Sandbox sandbox) {
    Store closed = sandbox.open();
    Set<TenantId> woken = listenTo(closed);
    closed.close();

    try (Store open = sandbox.open()) {
      var tenant = new TestTenant(open, TenantId.of("acme"));
      tenant.draft().events(1).commit();
      tenant.assertStored();
    }

    assertThat(woken).isEmpty();
  }

  @Test
  default void aStoreStatesAUsablePace(SharedSandbox shared) {
    Pace pace = shared.firstNode().pace();

    assertThat(pace.commitBudget()).isPositive();
    assertThat(pace.duePoll()).isPositive();
    assertThat(pace.logPoll()).isPositive();
  }

  private static Set<TenantId> listenTo(Store store) {
    Set<TenantId> woken = ConcurrentHashMap.newKeySet();
    store.events().onGrowth(woken::add);
    return woken;
  }
}
