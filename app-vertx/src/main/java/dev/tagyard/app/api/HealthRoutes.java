package dev.tagyard.app.api;

import dev.tagyard.app.http.JsonReply;
import dev.tagyard.app.http.ProblemReply;
import dev.tagyard.app.http.Reply;
import dev.tagyard.app.http.Role;
import dev.tagyard.app.http.Route;
import dev.tagyard.app.http.Routes;
import dev.tagyard.domain.Code;
import dev.tagyard.engine.Tagyard;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import javax.inject.Inject;

/** Liveness and readiness probes. */
public final class HealthRoutes implements Routes {
  private static final Duration TIMEOUT = Duration.ofSeconds(2);
  private static final Reply UP = JsonReply.object(json -> json.writeStringField("status", "up"));

  private final Tagyard tagyard;

  @Inject
  HealthRoutes(Tagyard tagyard) {
    this.tagyard = tagyard;
  }

  @Override
  public List<Route> routes() {
    return List.of(
        Route.get("/health/live", Role.OPEN).to(call -> CompletableFuture.completedFuture(UP)),
        Route.get("/health/ready", Role.OPEN).to(call -> ready()));
  }

  /** The reply gives the reason, but never the store's location. */
  private CompletionStage<Reply> ready() {
    return tagyard
        .ready()
        .handle((ready, failure) -> failure == null ? UP : ProblemReply.of(failure))
        .completeOnTimeout(
            ProblemReply.of(Code.STORE_UNAVAILABLE.refusal("the store does not answer")),
            TIMEOUT.toMillis(),
            TimeUnit.MILLISECONDS);
  }
}
