package dev.tagyard.engine.internal.feed.webhook;

import dev.tagyard.domain.Refusal;
import dev.tagyard.engine.internal.support.async.Failures;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.webhook.WebhookUrl;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** This node's couriers: at most one for each lane, and none that waits for another. */
final class Couriers {
  private static final System.Logger LOG = System.getLogger(Couriers.class.getName());

  private final Function<Lane, Courier> hire;

  // All guarded by this.
  private final Map<Lane, Courier> running = new HashMap<>();
  private final Seats seats = new Seats();
  private final Set<Lane> askedAgain = new HashSet<>();
  private final CompletableFuture<Void> allBack = new CompletableFuture<>();
  private boolean closed;

  Couriers(Function<Lane, Courier> hire) {
    this.hire = hire;
  }

  /** Has the lane looked at, if there is room. If not, its tenant's hint brings it round again. */
  void dispatch(Lane lane, WebhookUrl url) {
    admit(lane, url)
        .ifPresent(
            courier ->
                Futures.started(courier::run)
                    .whenComplete((done, failure) -> returned(lane, url, failure)));
  }

  /** Recalls them all, and completes when they have recorded their positions. */
  CompletableFuture<Void> close() {
    List<Courier> out;
    synchronized (this) {
      closed = true;
      out = List.copyOf(running.values());
    }
    out.forEach(Courier::recall);
    return out.isEmpty() ? CompletableFuture.allOf() : allBack;
  }

  private synchronized Optional<Courier> admit(Lane lane, WebhookUrl url) {
    if (running.containsKey(lane)) {
      askedAgain.add(lane);
      return Optional.empty();
    }
    if (closed || !seats.take(lane.webhook(), url)) {
      return Optional.empty();
    }
    Courier courier = hire.apply(lane);
    running.put(lane, courier);
    return Optional.of(courier);
  }

  private void returned(Lane lane, WebhookUrl url, @Nullable Throwable failure) {
    boolean again;
    synchronized (this) {
      running.remove(lane);
      seats.leave(lane.webhook(), url);
      again = askedAgain.remove(lane);
      if (closed && running.isEmpty()) {
        allBack.complete(null);
      }
    }
    if (failure != null) {
      Throwable cause = Failures.translate(failure);
      LOG.log(
          cause instanceof Refusal ? System.Logger.Level.DEBUG : System.Logger.Level.ERROR,
          "delivery to webhook "
              + lane.webhook()
              + " of tenant "
              + lane.tenant()
              + " will be tried again",
          cause);
    } else if (again) {
      dispatch(lane, url);
    }
  }
}
