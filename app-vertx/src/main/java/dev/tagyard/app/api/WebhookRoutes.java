package dev.tagyard.app.api;

import static dev.tagyard.app.http.Route.SYSTEM;
import static dev.tagyard.app.http.Route.TENANT;

import dev.tagyard.api.WebhooksApi;
import dev.tagyard.api.rest.WebhookJson;
import dev.tagyard.app.http.Call;
import dev.tagyard.app.http.JsonReply;
import dev.tagyard.app.http.Reply;
import dev.tagyard.app.http.Role;
import dev.tagyard.app.http.Route;
import dev.tagyard.app.http.Routes;
import dev.tagyard.engine.webhook.Webhook;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import javax.inject.Inject;

/** A tenant's webhooks, and the system's. */
public final class WebhookRoutes implements Routes {
  private static final String ONE = "/webhooks/{id}";

  private final Namespaces namespaces;

  @Inject
  WebhookRoutes(Namespaces namespaces) {
    this.namespaces = namespaces;
  }

  @Override
  public List<Route> routes() {
    List<Route> routes = new ArrayList<>();
    routes.addAll(routesUnder(TENANT, call -> namespaces.tenant(call).webhooks()));
    routes.addAll(routesUnder(SYSTEM, call -> namespaces.system(call).webhooks()));
    routes.add(
        Route.get(TENANT + ONE, Role.ADMIN)
            .to(call -> read(call, namespaces.tenant(call).webhooks())));
    routes.add(
        Route.get(SYSTEM + ONE, Role.ADMIN)
            .query("tenant")
            .to(call -> read(call, namespaces.system(call).webhooks())));
    return routes;
  }

  private static List<Route> routesUnder(String owner, Function<Call, WebhooksApi> webhooks) {
    return List.of(
        Route.get(owner + "/webhooks", Role.ADMIN)
            .paged()
            .to(call -> list(call, webhooks.apply(call))),
        Route.post(owner + "/webhooks", Role.ADMIN).to(call -> create(call, webhooks.apply(call))),
        Route.patch(owner + ONE, Role.ADMIN).to(call -> update(call, webhooks.apply(call))),
        Route.delete(owner + ONE, Role.ADMIN).to(call -> delete(call, webhooks.apply(call))));
  }

  private static CompletionStage<Reply> list(Call call, WebhooksApi webhooks) {
    var pages = new ListPager("webhooks", call.query().paging());
    return webhooks
        .list()
        .thenApply(all -> JsonReply.page(pages.of(all, Webhook::id), WebhookJson::write));
  }

  private static CompletionStage<Reply> create(Call call, WebhooksApi webhooks) {
    return call.body(WebhookJson::readEdit)
        .thenCompose(webhooks::create)
        .thenApply(
            created ->
                JsonReply.of(created, WebhookJson::writeCreated)
                    .status(201)
                    .header("Location", call.owner() + "/webhooks/" + created.webhook().id())
                    .header("Cache-Control", "no-store"));
  }

  private static CompletionStage<Reply> read(Call call, WebhooksApi webhooks) {
    String id = call.path("id");
    return call.query()
        .text("tenant")
        .map(tenant -> webhooks.getIn(tenant, id))
        .orElseGet(() -> webhooks.get(id))
        .thenApply(WebhookRoutes::reply);
  }

  private static CompletionStage<Reply> update(Call call, WebhooksApi webhooks) {
    return call.body(WebhookJson::readEdit)
        .thenCompose(edit -> webhooks.update(call.path("id"), edit))
        .thenApply(WebhookRoutes::reply);
  }

  private static CompletionStage<Reply> delete(Call call, WebhooksApi webhooks) {
    return webhooks.delete(call.path("id")).thenApply(deleted -> Reply.NO_CONTENT);
  }

  private static Reply reply(Webhook webhook) {
    return JsonReply.of(webhook, WebhookJson::write);
  }
}
