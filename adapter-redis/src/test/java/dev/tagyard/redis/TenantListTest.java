package dev.tagyard.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.port.TestTenant;
import dev.tagyard.contract.server.RedisServer;
import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.Store;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class TenantListTest {
  @AutoClose private final Rig rig = new Rig();

  private final Sandbox sandbox =
      rig.keep(new RedisFactory("Redis", () -> RedisServer.shared().url()).newSandbox());
  private final Store store = rig.keep(sandbox.open());
  private final Client client = rig.keep(RedisFactory.connect(sandbox.url()));
  private final Keys keys = new Keys(RedisSettings.parse(sandbox.url()).prefix());
  private final TenantList list = new TenantList(client, keys);

  /** The check follows every step, so it also covers a side that loses its connection there. */
  @Test
  void aTenantWithAHeadIsListedInEveryInterleavingOfAFirstCommitAndAPurge() {
    int committed = 0;
    for (int order : IntStream.range(0, 1 << 6).filter(n -> Integer.bitCount(n) == 3).toArray()) {
      var tenant = new TestTenant(store, TenantId.of("t" + order));
      list.add(tenant.id(), "erased").join();
      Queue<Runnable> writer = firstCommit(tenant);
      Queue<Runnable> purge = endOfPurge(tenant.id());

      for (int step = 0; step < 6; step++) {
        ((order >> step & 1) == 1 ? writer : purge).remove().run();
        if (!tenant.head().isEmpty()) {
          assertThat(list.page(null, 100).join()).contains(tenant.id());
        }
      }
      committed += tenant.head().isEmpty() ? 0 : 1;
    }
    assertThat(committed).as("of 20, those that were not revoked").isBetween(1, 19);
  }

  @Test
  void aFirstCommitThatOverlapsAPurgeListsItsTenantAgain() {
    for (int round = 0; round < 20; round++) {
      var tenant = new TestTenant(store, TenantId.of("t" + round));
      Commit commit = tenant.draft().events(1).build();

      CompletableFuture<Boolean> purge = store.repository().purge(tenant.id(), "erased");
      assertThat(store.repository().commit(commit).join()).isEqualTo(CommitOutcome.COMMITTED);
      assertThat(purge.join()).isTrue();
      assertThat(list.page(null, 100).join()).contains(tenant.id());
    }
  }

  private Queue<Runnable> firstCommit(TestTenant tenant) {
    Commit commit = tenant.draft().events(1).build();
    return new ArrayDeque<>(
        List.<Runnable>of(
            () -> list.permit(tenant.id(), "new").join(),
            () -> list.add(tenant.id(), "new").join(),
            () -> new Committer(client, keys, list).send(commit, "new").join()));
  }

  private Queue<Runnable> endOfPurge(TenantId tenant) {
    var token = new AtomicReference<>("");
    var headless = new AtomicBoolean();
    return new ArrayDeque<>(
        List.<Runnable>of(
            () -> token.set(list.tokenOf(tenant).join()),
            () -> headless.set(list.revokePermits(tenant).join()),
            () -> {
              if (headless.get()) {
                list.remove(tenant, token.get()).join();
              }
            }));
  }
}
