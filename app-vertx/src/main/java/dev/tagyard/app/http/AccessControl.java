package dev.tagyard.app.http;

import io.vertx.core.Future;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;

/** The checks that run before a request reaches its route. No method blocks. */
public interface AccessControl {
  /** Checks each request's origin and host, then continues, answers a preflight or fails it. */
  void checkOrigin(RoutingContext routing);

  /** Authenticates a request to a route that needs a role. Fails with {@code unauthenticated}. */
  Future<Principal> identify(HttpServerRequest request);

  /**
   * Runs {@code action} on the request's context if its key is removed or changed.
   *
   * @return what stops the watch
   */
  Runnable onRevoked(HttpServerRequest request, Principal caller, Runnable action);
}
