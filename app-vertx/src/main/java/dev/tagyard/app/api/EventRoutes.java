package dev.tagyard.app.api;

import static dev.tagyard.app.http.Route.TENANT;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.api.json.Json;
import dev.tagyard.app.config.Configuration;
import dev.tagyard.app.http.Call;
import dev.tagyard.app.http.JsonReply;
import dev.tagyard.app.http.Query;
import dev.tagyard.app.http.Reply;
import dev.tagyard.app.http.Role;
import dev.tagyard.app.http.Route;
import dev.tagyard.app.http.Routes;
import dev.tagyard.app.stream.EventStream;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.schedule.Span;
import dev.tagyard.domain.tagging.Effect;
import dev.tagyard.engine.Tenant;
import dev.tagyard.engine.event.EventPage;
import dev.tagyard.engine.event.EventQuery;
import dev.tagyard.engine.event.EventTypes;
import dev.tagyard.engine.event.Position;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.inject.Inject;

/** Reads the feed a page at a time, waiting for it if asked to, or as a stream. */
public final class EventRoutes implements Routes {
  private final Owners owners;
  private final Duration heartbeat;

  @Inject
  EventRoutes(Owners owners, Configuration configuration) {
    this.owners = owners;
    this.heartbeat = configuration.events().heartbeat();
  }

  @Override
  public List<Route> routes() {
    return List.of(
        Route.get(TENANT + "/events", Role.READER)
            .query("after", "types", "tag", "entity", "effect", "since", "limit", "wait")
            .to(this::page));
  }

  private CompletionStage<Reply> page(Call call) {
    Tenant tenant = owners.tenant(call);
    EventQuery query = queryOf(call.query());
    if (EventStream.isAskedFor(call)) {
      return completedFuture(new EventStream(call, tenant, query, heartbeat));
    }
    if (query.patience().isZero()) {
      return tenant.events(query).thenApply(call::keep).thenApply(EventRoutes::reply);
    }
    var answer = new CompletableFuture<CompletionStage<EventPage>>();
    call.startWaiting(() -> answer.complete(tenant.events(query.waitUpTo(Duration.ZERO))));
    CompletableFuture<EventPage> page = tenant.events(query);
    page.whenComplete((events, failure) -> answer.complete(page));
    answer.thenRun(() -> page.cancel(false));
    call.onHangUp(() -> page.cancel(false));
    return answer.thenCompose(first -> first).thenApply(call::keep).thenApply(EventRoutes::reply);
  }

  private static EventQuery queryOf(Query query) {
    return new EventQuery(
        query.text("after").map(after -> Position.parse("after", after)).orElse(Position.OLDEST),
        new EventTypes(
            query.texts("types").stream()
                .flatMap(list -> Stream.of(list.split(",", -1)))
                .map(String::strip)
                .toList()),
        query.texts("tag").stream().map(TagRef::parse).collect(Collectors.toSet()),
        query.texts("entity").stream().map(EntityRef::parse).collect(Collectors.toSet()),
        query.word("effect", Effect.class).orElse(null),
        query.time("since").orElse(null),
        query.limit(),
        query.text("wait").map(wait -> Span.parse("wait", wait).length()).orElse(Duration.ZERO));
  }

  private static Reply reply(EventPage page) {
    return JsonReply.items(
            page.items(),
            (json, event) -> json.writeRawValue(event.json()),
            json -> {
              Json.text(json, "next", page.next().toString());
              Json.text(json, "head", page.head().toString());
            })
        .asOf(page.asOf());
  }
}
