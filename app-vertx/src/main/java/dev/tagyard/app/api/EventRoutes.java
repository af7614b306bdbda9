package dev.tagyard.app.api;

import static dev.tagyard.app.http.Route.TENANT;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.api.TenantApi;
import dev.tagyard.api.rest.FeedJson;
import dev.tagyard.app.config.Configuration;
import dev.tagyard.app.http.Call;
import dev.tagyard.app.http.JsonReply;
import dev.tagyard.app.http.Reply;
import dev.tagyard.app.http.Role;
import dev.tagyard.app.http.Route;
import dev.tagyard.app.http.Routes;
import dev.tagyard.app.stream.EventStream;
import dev.tagyard.engine.event.EventPage;
import dev.tagyard.engine.event.EventQuery;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import javax.inject.Inject;

/** Serves the event feed as pages, long polls or a stream. */
public final class EventRoutes implements Routes {
  private static final List<String> STREAM_PARAMETERS =
      FeedJson.PARAMETERS.stream().filter(name -> !name.equals("wait")).toList();

  private final Namespaces namespaces;
  private final Duration heartbeat;

  @Inject
  EventRoutes(Namespaces namespaces, Configuration configuration) {
    this.namespaces = namespaces;
    this.heartbeat = configuration.events().heartbeat();
  }

  @Override
  public List<Route> routes() {
    return List.of(
        Route.get(TENANT + "/events", Role.READER).query(FeedJson.PARAMETERS).to(this::page),
        Route.get(TENANT + "/events/stream", Role.READER)
            .query(STREAM_PARAMETERS)
            .to(this::stream));
  }

  private CompletionStage<Reply> stream(Call call) {
    TenantApi tenant = namespaces.tenant(call);
    return completedFuture(
        new EventStream(call, tenant, FeedJson.readQuery(call.query()), heartbeat));
  }

  private CompletionStage<Reply> page(Call call) {
    if (EventStream.isAskedFor(call)) {
      return stream(call);
    }
    TenantApi tenant = namespaces.tenant(call);
    EventQuery query = FeedJson.readQuery(call.query());
    if (query.maxWait().isZero()) {
      return tenant.events(query).thenApply(call::charge).thenApply(EventRoutes::reply);
    }
    // A long poll ends with its events, or with an immediate read if it must finish early.
    var answer = new CompletableFuture<CompletionStage<EventPage>>();
    call.startWaiting(() -> answer.complete(tenant.events(query.waitUpTo(Duration.ZERO))));
    CompletableFuture<EventPage> page = tenant.events(query);
    page.whenComplete((events, failure) -> answer.complete(page));
    answer.thenRun(() -> page.cancel(false));
    call.onDisconnect(() -> page.cancel(false));
    return answer.thenCompose(first -> first).thenApply(call::charge).thenApply(EventRoutes::reply);
  }

  private static Reply reply(EventPage page) {
    return JsonReply.items(
            page.items(), FeedJson::writeEvent, json -> FeedJson.writeTail(json, page))
        .asOf(page.asOf());
  }
}
