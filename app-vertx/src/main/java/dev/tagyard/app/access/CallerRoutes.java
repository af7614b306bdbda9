package dev.tagyard.app.access;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.api.json.Json;
import dev.tagyard.app.http.JsonReply;
import dev.tagyard.app.http.Principal;
import dev.tagyard.app.http.Reply;
import dev.tagyard.app.http.Role;
import dev.tagyard.app.http.Route;
import dev.tagyard.app.http.Routes;
import java.util.List;
import javax.inject.Inject;

/** Tells callers what their credentials allow. */
public final class CallerRoutes implements Routes {
  @Inject
  CallerRoutes() {}

  @Override
  public List<Route> routes() {
    return List.of(
        Route.get("/v1/me", Role.READER).to(call -> completedFuture(describe(call.caller()))));
  }

  private static Reply describe(Principal caller) {
    return JsonReply.object(
        json -> {
          Json.text(json, "name", caller.name());
          Json.word(json, "role", caller.role());
          Json.texts(json, "tenants", caller.tenants());
        });
  }
}
