package dev.tagyard.app.http;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Text;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javax.inject.Inject;

/** Takes each request to its route. */
public final class Dispatcher {
  private final Map<String, Map<HttpMethod, Route>> routesByPath = new LinkedHashMap<>();
  private final Bodies bodies;

  /** Paths are tried in the order of {@code routes}. */
  @Inject
  Dispatcher(List<Route> routes, Bodies bodies) {
    this.bodies = bodies;
    for (Route route : routes) {
      var methods = routesByPath.computeIfAbsent(route.path(), path -> new LinkedHashMap<>());
      if (methods.put(route.method(), route) != null) {
        throw new IllegalArgumentException(
            route.method() + " " + route.path() + " is declared twice");
      }
    }
  }

  Router router(Vertx vertx) {
    Router router = Router.router(vertx);
    routesByPath.forEach(
        (path, methods) -> {
          var template = new PathTemplate(path);
          router
              .routeWithRegex(template.regex())
              .useNormalizedPath(false)
              .handler(routing -> dispatch(routing.request(), template, methods));
        });
    router.route().handler(routing -> routing.fail(404)).failureHandler(Dispatcher::refuse);
    return router;
  }

  private void dispatch(
      HttpServerRequest request, PathTemplate template, Map<HttpMethod, Route> methods) {
    new Exchange(request)
        .answer(
            () -> {
              Route route = routeOf(request, methods);
              Caller caller = Caller.ANONYMOUS;
              caller.require(route.role());
              Map<String, String> path = template.parametersOf(request.path());
              Query query = Query.parse(request.query(), route.parameters());
              return route.endpoint().answer(new Call(request, caller, path, query, bodies));
            });
  }

  private static Route routeOf(HttpServerRequest request, Map<HttpMethod, Route> methods) {
    Route route = methods.get(request.method());
    if (route == null) {
      String allowed =
          methods.keySet().stream().map(HttpMethod::name).collect(Collectors.joining(", "));
      request.response().putHeader(HttpHeaders.ALLOW, allowed);
      throw Code.METHOD_NOT_ALLOWED.refusal(
          "%s does not take %s; use %s",
          Text.quote(request.path()), Text.quote(request.method().name()), allowed);
    }
    return route;
  }

  /** Answers what the router itself turns away. */
  private static void refuse(RoutingContext routing) {
    HttpServerRequest request = routing.request();
    new Exchange(request)
        .refuse(
            switch (routing.statusCode()) {
              case 404 ->
                  Code.NOT_FOUND.refusal(
                      "there is nothing at %s; /docs lists the routes, and a / in a name or id is %%2F",
                      Text.quote(request.uri().split("\\?", 2)[0]));
              case 400 ->
                  Code.INVALID_REQUEST.refusal("the request needs a path and a valid Host header");
              default -> routing.failure();
            });
  }
}
