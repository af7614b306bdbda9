package dev.tagyard.contract.engine.file;

import dev.tagyard.contract.engine.TestClock;
import dev.tagyard.contract.fault.ForwardingStore;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.catalog.TenantPolicy;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.Remove;
import dev.tagyard.engine.Tenant;
import dev.tagyard.port.Store;
import java.time.Period;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** A write of each kind to a small tenant, to be made one at a time while it is being read. */
final class Churn {
  private final Deque<Runnable> steps;

  /** Fills the tenant, whose node must do no background work. */
  Churn(Tenant tenant, TestClock clock) {
    for (int i = 0; i < 4; i++) {
      tenant.apply(deal(i), Apply.tags("hot", "m", "z").by("ann")).join();
    }
    tenant.apply(deal(1), Apply.tags("brief").activeFor(Period.ofDays(1))).join();
    steps =
        new ArrayDeque<>(
            List.of(
                () -> tenant.tags().update("z", TagEdit.named("a").aliases(List.of())).join(),
                () -> tenant.apply(deal(0), Apply.tags("new").by("bob")).join(),
                () -> tenant.putState(deal(3), JsonText.of("{\"n\":1}")).join(),
                () -> tenant.forget(deal(2)).join(),
                () -> {
                  clock.advance(Period.ofDays(2));
                  tenant.entity(deal(1)).join(); // Commits the expiry.
                },
                () -> tenant.apply(EntityRef.of("car", "é"), Apply.tags("hot")).join(),
                () -> tenant.remove(deal(0), Remove.tags("hot").by("ann")).join(),
                () -> tenant.tags().merge("m", "hot").join(),
                () -> tenant.setPolicy(TenantPolicy.DEFAULT.maxTags(500)).join(),
                () -> tenant.putState(deal(0), JsonText.of("{\"n\":2}")).join()));
  }

  static EntityRef deal(int number) {
    return EntityRef.of("deal", Integer.toString(number));
  }

  /** Makes the next write, and says whether there was one. */
  boolean step() {
    Runnable step = steps.poll();
    if (step != null) {
      step.run();
    }
    return step != null;
  }

  /** A store that runs {@code action} before every few reads. */
  static Store interleaved(Store store, int reads, Runnable action) {
    var count = new AtomicInteger();
    return new ForwardingStore(store) {
      @Override
      protected <T> CompletableFuture<T> aroundRead(Supplier<CompletableFuture<T>> call) {
        if (count.incrementAndGet() % reads == 0) {
          action.run();
        }
        return call.get();
      }
    };
  }
}
