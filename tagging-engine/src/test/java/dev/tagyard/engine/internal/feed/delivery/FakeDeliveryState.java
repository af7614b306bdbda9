package dev.tagyard.engine.internal.feed.delivery;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.event.EventType;
import dev.tagyard.engine.event.Checkpoint;
import dev.tagyard.engine.event.EventTypes;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.internal.support.Envelopes;
import dev.tagyard.engine.webhook.WebhookContentType;
import dev.tagyard.engine.webhook.WebhookSecret;
import dev.tagyard.engine.webhook.WebhookUrl;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Head;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** One tenant with one webhook, in memory. */
final class FakeDeliveryState implements DeliveryState {
  static final TenantId ACME = TenantId.of("acme");
  static final DeliveryRoute ROUTE = new DeliveryRoute(ACME, ACME, "whk_1");

  Registration webhook =
      new Registration(
          ROUTE.id(),
          Instant.EPOCH,
          WebhookUrl.parse("https://receiver.example/"),
          WebhookSecret.random(),
          WebhookContentType.JSON,
          Registration.filter(EventTypes.ALL, List.of(), null),
          new Destination.Start(1, 0L, Instant.EPOCH),
          1,
          null,
          0);
  DeliveryProgress progress = DeliveryProgress.at(1, Checkpoint.START, Instant.EPOCH);
  long floor;
  long lastSequence;
  int fences;

  Head head() {
    return new Head("v", lastSequence, Instant.EPOCH, null, 0, "", "", Head.Phase.OPEN, null);
  }

  void setPause(Registration.@Nullable Pause pause) {
    webhook = webhook.revise(pause);
  }

  @Override
  public CompletableFuture<Map<DeliveryRoute, Destination>> destinations(
      TenantId tenant, Head head) {
    return completedFuture(Map.of(ROUTE, webhook));
  }

  @Override
  public CompletableFuture<List<RouteState>> loadAll(TenantId tenant, Head head) {
    return completedFuture(List.of(state(head.sequence())));
  }

  @Override
  public CompletableFuture<Optional<RouteState>> load(DeliveryRoute route) {
    return completedFuture(Optional.of(state(lastSequence)));
  }

  @Override
  public CompletableFuture<Long> lastSequence(TenantId tenant) {
    return completedFuture(lastSequence);
  }

  @Override
  public CompletableFuture<List<FeedEvent>> eventsAfter(
      TenantId tenant, Checkpoint position, int limit) {
    return position.sequence() < floor
        ? failedFuture(Code.CURSOR_EXPIRED.refusal("trimmed"))
        : completedFuture(
            LongStream.rangeClosed(position.sequence() + 1, lastSequence)
                .limit(limit)
                .mapToObj(FakeDeliveryState::event)
                .toList());
  }

  @Override
  public CompletableFuture<Optional<Gap>> gapAfter(RouteState state) {
    return completedFuture(Optional.of(new Gap("events were trimmed", floor)));
  }

  @Override
  public CompletableFuture<Optional<RouteState>> save(RouteState seen, DeliveryProgress next) {
    if (!seen.progress().equals(progress)) {
      return completedFuture(Optional.empty());
    }
    progress = next;
    return completedFuture(Optional.of(state(seen.head())));
  }

  @Override
  public CompletableFuture<?> reportToSystem(DeliveryRoute route, DeliveryProgress latest) {
    throw new AssertionError("the webhook is not the system's");
  }

  @Override
  public CompletableFuture<Boolean> pause(RouteState seen, Registration.Pause pause) {
    setPause(pause);
    return completedFuture(true);
  }

  @Override
  public CompletableFuture<Boolean> fence(TenantId tenant, Head seen) {
    boolean unchanged = seen.sequence() == lastSequence;
    fences += unchanged ? 1 : 0;
    return completedFuture(unchanged);
  }

  @Override
  public CompletableFuture<Void> markTenants(
      BiFunction<TenantId, Head, CompletableFuture<Optional<Instant>>> due) {
    throw new AssertionError("the webhook is not the system's");
  }

  private RouteState state(long head) {
    return new RouteState(ROUTE, webhook, head, progress, null, true);
  }

  private static FeedEvent event(long sequence) {
    String type = EventType.RULE_SAVED.text();
    return Envelopes.feedEvent(
        ACME,
        new Envelope(
            sequence, "e" + sequence, type, 1, Instant.EPOCH, Instant.EPOCH, "", "", "", "{}"));
  }
}
