package dev.tagyard.app.http;

import io.vertx.core.Future;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;

/** What a request passes before it reaches its route. Neither method blocks. */
public interface Gate {
  /** Sees every request, and passes it on, answers it or fails it. */
  void screen(RoutingContext routing);

  /** Who sent a request to a route that needs a role. Fails with {@code unauthenticated}. */
  Future<Caller> identify(HttpServerRequest request);
}
