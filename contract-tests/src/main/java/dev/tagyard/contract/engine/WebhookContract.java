package dev.tagyard.contract.engine;

import static dev.tagyard.contract.engine.Outcomes.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.fault.HeldCommit;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.schedule.Times;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import dev.tagyard.engine.webhook.Webhook;
import dev.tagyard.engine.webhook.WebhookEdit;
import dev.tagyard.port.Store;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Deliveries rest on the store alone, so any node makes them, whichever one wrote the events. */
public interface WebhookContract extends NodeContract {
  @Test
  default void anotherNodeDeliversWhatANodeWithoutASenderWrote(Nodes nodes) {
    Tenant acme = nodes.startQuiet().tenant(Nodes.TENANT);
    String id = acme.webhooks().create(receiver().ofTypes("tagging.*")).join().webhook().id();
    acme.apply(EntityRef.of("deal", "1"), Apply.tags("a", "b")).join();

    RecordingSender recorder = RecordingSender.accepting();
    nodes.start(node -> node.webhookSender(recorder));

    Webhook caughtUp = eventually(() -> acme.webhooks().get(id), WebhookContract::isCaughtUp);
    assertThat(caughtUp.position()).isEqualTo(4);
    assertThat(recorder.attempts()).containsExactly("acme/3", "acme/4");
  }

  @Test
  default void nodesThatShareAWebhookSendEachEventOnceAndInOrder(Nodes nodes) {
    RecordingSender recorder = RecordingSender.accepting();
    List<Tenant> writers =
        Stream.generate(
                () -> nodes.start(node -> node.webhookSender(recorder)).tenant(Nodes.TENANT))
            .limit(2)
            .toList();
    String id = writers.get(0).webhooks().create(receiver()).join().webhook().id();

    for (int i = 0; i < 4; i++) {
      writers.get(i % 2).apply(EntityRef.of("deal", "d" + i), Apply.tags("hot")).join();
    }

    awaitCaughtUpAsTimePasses(writers.get(0), id, nodes.clock());
    assertThat(recorder.attempts())
        .containsExactly("acme/1", "acme/2", "acme/3", "acme/4", "acme/5");
  }

  @Test
  default void aSystemWebhookTakesEachTenantsEventsFromItsCreation(Nodes nodes, TestClock clock) {
    RecordingSender recorder = RecordingSender.accepting();
    Tagyard node = nodes.start(settings -> settings.webhookSender(recorder));
    node.tenant("acme").apply(EntityRef.of("deal", "1"), Apply.tags("old")).join();
    clock.advance(Duration.ofMinutes(1));
    node.system().webhooks().create(receiver()).join();

    node.tenant("acme").apply(EntityRef.of("deal", "2"), Apply.tags("old")).join();
    node.tenant("globex").apply(EntityRef.of("deal", "1"), Apply.tags("new")).join();

    assertThat(recorder.await(3))
        .containsExactlyInAnyOrder("acme/3", "globex/1", "globex/2")
        .containsSubsequence("globex/1", "globex/2");
  }

  @Test
  default void aTenantThatIsCaughtUpStopsBeingDue(Nodes nodes, TestClock clock) {
    RecordingSender recorder = RecordingSender.accepting();
    Tenant acme = nodes.start(node -> node.webhookSender(recorder)).tenant(Nodes.TENANT);
    String id = acme.webhooks().create(receiver()).join().webhook().id();
    acme.apply(EntityRef.of("deal", "1"), Apply.tags("hot")).join();
    eventually(() -> acme.webhooks().get(id), WebhookContract::isCaughtUp);

    try (Store store = nodes.openStore()) {
      eventually(
          () -> {
            clock.advance(Duration.ofSeconds(3));
            return store.repository().due(Times.MAX, 10);
          },
          hints -> hints.stream().noneMatch(hint -> hint.task().equals("delivery")));
    }

    nodes
        .startQuiet()
        .tenant(Nodes.TENANT)
        .apply(EntityRef.of("deal", "2"), Apply.tags("hot"))
        .join();
    awaitCaughtUpAsTimePasses(acme, id, clock);
    assertThat(recorder.attempts()).containsExactly("acme/1", "acme/2", "acme/3");
  }

  @Test
  default void anEventIsDeliveredThoughItsHintWasSeenBeforeItsCommit(Nodes nodes, TestClock clock) {
    FaultyNode slow = nodes.startFaulty(Tagyard.Builder::withoutBackgroundWork);
    String id = slow.tenant().webhooks().create(receiver()).join().webhook().id();
    HeldCommit held = slow.store().holdNextCommit();
    var applied = slow.tenant().apply(EntityRef.of("deal", "1"), Apply.tags("hot"));
    held.arrival().join();
    RecordingSender recorder = RecordingSender.accepting();
    nodes.start(node -> node.webhookSender(recorder));
    eventually(() -> slow.store().due(clock.instant(), 10), List::isEmpty);

    held.release();
    applied.join();

    awaitCaughtUpAsTimePasses(slow.tenant(), id, clock);
    assertThat(recorder.attempts()).containsExactly("acme/1", "acme/2");
  }

  /** A node that finds nothing to send looks again a little later, so the clock has to move. */
  private static void awaitCaughtUpAsTimePasses(Tenant tenant, String id, TestClock clock) {
    eventually(
        () -> {
          clock.advance(Duration.ofMillis(50));
          return tenant.webhooks().get(id);
        },
        WebhookContract::isCaughtUp);
  }

  private static boolean isCaughtUp(Webhook webhook) {
    return Objects.equals(webhook.lag(), 0L);
  }

  private static WebhookEdit receiver() {
    return WebhookEdit.to("https://receiver.test/events");
  }
}
