package dev.tagyard.app.load;

import static dev.tagyard.contract.engine.Outcomes.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tagyard.contract.engine.TestClock;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.rule.Action;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.domain.rule.Trigger;
import dev.tagyard.domain.schedule.Span;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.IfMatch;
import dev.tagyard.domain.tagging.PutState;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import dev.tagyard.engine.internal.Engine;
import dev.tagyard.engine.internal.Options;
import dev.tagyard.engine.internal.write.Command;
import dev.tagyard.engine.internal.write.WriteRequest;
import dev.tagyard.port.Store;
import dev.tagyard.sqlite.SqliteStore;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class CostlyRulesTest {
  private static final int COSTLY_TENANTS = 32;
  private static final EntityRef DEAL = EntityRef.of("deal", "1");
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final TestClock clock = new TestClock();

  private final Store store = SqliteStore.inMemory();

  @AutoClose
  private final Tagyard node = Tagyard.on(store).clock(clock).withoutBackgroundWork().build();

  @Test
  void tenantsThatAreStuckInTheirRulesHoldUpNoOther() {
    Tenant quiet = withRule("quiet");
    List<Tenant> costly =
        IntStream.range(0, COSTLY_TENANTS).mapToObj(i -> withRule("costly-" + i)).toList();
    var stuck = new AtomicInteger();
    var end = new CompletableFuture<Void>();
    Command<EntityRef> endless =
        Command.on(
            DEAL,
            draft -> {
              stuck.incrementAndGet();
              end.join();
            });
    // No real rule runs for ever, so the commands go straight to a second engine on the store.
    var options = new Options();
    options.clock = clock;
    options.clockTrusted = true;
    options.background = false;
    var engine = new Engine(store, options);
    try {
      costly.forEach(tenant -> engine.writer().submit(tenant.id(), endless));
      await().atMost(PATIENCE).until(() -> stuck.get() == COSTLY_TENANTS);

      assertThat(
              engine
                  .entityWrites()
                  .write(
                      quiet.id(),
                      DEAL,
                      new PutState(JsonText.of("{\"amount\":10}")),
                      IfMatch.ANY,
                      WriteRequest.unkeyed(Actor.ANONYMOUS)))
          .succeedsWithin(PATIENCE)
          .satisfies(entity -> assertThat(entity.tagNames()).containsExactly("big"));
    } finally {
      end.complete(null);
      engine.close();
    }
  }

  @Test
  void aTimerThatOutrunsTheNodeRefusesItsEntitysWritesAndCanBeDeleted() {
    Tenant acme = node.tenant("acme");
    acme.tags().create(TagEdit.named("tick").activeFor(Span.parse("PT0.001S"))).join();
    acme.rules().save(Rule.on("again", Trigger.lost("tick"), Action.apply("tick"))).join();
    acme.apply(DEAL, Apply.tags("tick")).join();
    clock.advance(Duration.ofDays(1));

    var behind = acme.apply(DEAL, Apply.tags("hot"));
    clock.advance(Duration.ofSeconds(11));

    assertThat(behind).failsWithin(PATIENCE);
    assertThat(assertRefused(Code.OVERLOADED, behind).detail()).startsWith("deal:1 has too many");
    assertThat(acme.rules().delete("again")).succeedsWithin(PATIENCE);
    assertThat(acme.apply(DEAL, Apply.tags("hot")).join().tagNames()).containsExactly("hot");
  }

  private Tenant withRule(String name) {
    Tenant tenant = node.tenant(name);
    tenant.rules().save(Rule.when("big", "state.amount > 9", Action.apply("big"))).join();
    return tenant;
  }
}
