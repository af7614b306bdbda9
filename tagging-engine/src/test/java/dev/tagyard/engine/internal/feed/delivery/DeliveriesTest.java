package dev.tagyard.engine.internal.feed.delivery;

import static dev.tagyard.engine.internal.feed.delivery.FakeDeliveryState.ACME;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.internal.support.async.ManualScheduler;
import dev.tagyard.engine.internal.support.memory.MemoryBudget;
import dev.tagyard.engine.webhook.WebhookSecret;
import dev.tagyard.engine.webhook.WebhookSender;
import dev.tagyard.engine.webhook.WebhookSender.Receipt;
import dev.tagyard.engine.webhook.WebhookUrl;
import dev.tagyard.port.Changes;
import dev.tagyard.port.Commit;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Head;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Deliveries and their workers, on a fake store and receiver and a manual scheduler. */
class DeliveriesTest {
  private final ManualScheduler scheduler = new ManualScheduler();
  private final FakeDeliveryState store = new FakeDeliveryState();
  private final Receiver receiver = new Receiver();
  private final Deliveries node = newNode();

  @Test
  void aCommitStartsDeliveryInOrderAndThePositionIsSaved() {
    commit(250);

    assertThat(receiver.received).isEqualTo(LongStream.rangeClosed(1, 250).boxed().toList());
    assertThat(store.progress.position().sequence()).isEqualTo(250);
    assertThat(store.progress.leased()).isFalse();
  }

  @Test
  void aFailedEventIsSentAgainOnlyAfterItsBackoff() {
    receiver.answer(new Receipt.Delivered(), new Receipt.Failed("503"));
    commit(3);
    poll(node);
    assertThat(receiver.received).containsExactly(1L, 2L);
    assertThat(store.progress.lastError()).isEqualTo("503");

    scheduler.advance(Duration.ofSeconds(1));
    poll(node);
    assertThat(receiver.received).containsExactly(1L, 2L, 2L, 3L);
    assertThat(store.progress.lastError()).isNull();
  }

  @Test
  void aSilentReceiverTimesOutAndNoOtherNodeSendsMeanwhile() {
    receiver.answers.add(new CompletableFuture<>());
    commit(1);
    scheduler.advance(WebhookSender.TIMEOUT.minusMillis(1));
    poll(newNode());
    assertThat(receiver.received).containsExactly(1L);
    assertThat(store.progress.leased()).isTrue();

    scheduler.advance(Duration.ofMillis(1));
    assertThat(store.progress.lastError()).endsWith("did not answer in time");
    assertThat(store.progress.leased()).isFalse();
  }

  @Test
  void closingReleasesTheLeaseSoThatAnotherNodeContinuesAtOnce() {
    receiver.answers.add(new CompletableFuture<>());
    commit(2);

    node.close();
    poll(newNode());

    assertThat(receiver.received).containsExactly(1L, 1L, 2L);
  }

  @Test
  void aReceiverThatIsGonePausesItsWebhook() {
    receiver.answer(new Receipt.Gone("410"));
    commit(2);
    scheduler.advance(Duration.ofHours(1));

    assertThat(poll(node)).isEmpty();
    assertThat(receiver.received).containsExactly(1L);
    assertThat(store.webhook.pause())
        .isEqualTo(new Registration.Pause(Registration.Reason.GONE, "410; resume it to try again"));
  }

  @Test
  void aGapIsSkippedOnlyAfterTheWebhookIsResumed() {
    store.floor = 2;
    commit(3);
    assertThat(store.webhook.isPaused()).isTrue();
    assertThat(receiver.received).isEmpty();

    store.setPause(null);
    poll(node);
    assertThat(receiver.received).containsExactly(3L);
  }

  @Test
  void theHintIsClearedOnlyWhenTheTenantIsQuietAndAfterAFence() {
    commit(1);
    assertThat(poll(node)).contains(now().plusMillis(500));
    assertThat(store.fences).isZero();

    scheduler.advance(Duration.ofSeconds(5));
    assertThat(poll(node)).isEmpty();
    assertThat(store.fences).isEqualTo(1);
  }

  @Test
  void aCommitAfterTheHeadWasReadKeepsTheHintDue() {
    scheduler.advance(Duration.ofSeconds(5));
    Head stale = store.head();
    store.lastSequence++;

    assertThat(node.run(ACME, stale)).isCompletedWithValue(Optional.of(now()));
  }

  private Deliveries newNode() {
    var memory = new MemoryBudget(MemoryBudget.LEAST_BYTES, Runnable::run, scheduler);
    return new Deliveries(
        store, new Transports(receiver, null), memory, this::now, scheduler, Runnable::run);
  }

  private Instant now() {
    return Instant.EPOCH.plusNanos(scheduler.nanos());
  }

  private void commit(int events) {
    Head base = store.head();
    store.lastSequence += events;
    var event = new Envelope(1, "", "", 1, now(), now(), "", "", "", "{}");
    node.onCommit(
        new Commit(ACME, base, store.head(), Changes.NONE, Collections.nCopies(events, event)));
  }

  private Optional<Instant> poll(Deliveries deliveries) {
    CompletableFuture<Optional<Instant>> next = deliveries.run(ACME, store.head());
    assertThat(next).isCompleted();
    return next.join();
  }

  /** Gives the answers that are queued, and then accepts everything. */
  private static final class Receiver implements WebhookSender {
    final List<Long> received = new ArrayList<>();
    final Queue<CompletableFuture<Receipt>> answers = new ArrayDeque<>();

    void answer(Receipt... receipts) {
      Stream.of(receipts).map(CompletableFuture::completedFuture).forEach(answers::add);
    }

    @Override
    public CompletableFuture<Void> check(WebhookUrl url) {
      return completedFuture(null);
    }

    @Override
    public CompletableFuture<Receipt> send(WebhookUrl url, WebhookSecret secret, FeedEvent event) {
      received.add(event.sequence());
      return answers.isEmpty() ? completedFuture(new Receipt.Delivered()) : answers.remove();
    }
  }
}
