package dev.tagyard.app.http;

import dev.tagyard.api.rest.QueryParameters;
import dev.tagyard.app.load.Admission;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.Text;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.stream.Collectors;
import javax.inject.Inject;

/** Matches each request to a route, authorizes and admits it, and calls the endpoint. */
public final class Dispatcher {
  private final Map<PathTemplate, Map<HttpMethod, Route>> routesByPath = new LinkedHashMap<>();
  private final BodyReader bodies;
  private final AccessControl access;
  private final Admission admission;
  private final RequestTrace.Observer observer;
  private final Clock clock;

  /** Paths are tried in the order of {@code routes}. */
  @Inject
  Dispatcher(
      List<Route> routes,
      BodyReader bodies,
      AccessControl access,
      Admission admission,
      RequestTrace.Observer observer,
      Clock clock) {
    this.bodies = bodies;
    this.access = access;
    this.admission = admission;
    this.observer = observer;
    this.clock = clock;
    for (Route route : routes) {
      var methods =
          routesByPath.computeIfAbsent(
              PathTemplate.of(route.path()), path -> new LinkedHashMap<>());
      if (methods.put(route.method(), route) != null) {
        throw new IllegalArgumentException(
            route.method() + " " + route.path() + " is declared twice");
      }
      // Uptime monitors and link checkers ask with HEAD.
      if (route.role() == Role.OPEN && route.method().equals(HttpMethod.GET)) {
        methods.put(HttpMethod.HEAD, route);
      }
    }
  }

  Router router(Vertx vertx) {
    Router router = Router.router(vertx);
    router.route().handler(this::checkOrigin);
    router.route().handler(this::find).failureHandler(this::refuse);
    return router;
  }

  private void checkOrigin(RoutingContext routing) {
    RequestTrace.of(routing, observer).run(() -> access.checkOrigin(routing));
  }

  private void find(RoutingContext routing) {
    String[] sent = PathTemplate.segmentsOf(routing.request().path());
    for (Map.Entry<PathTemplate, Map<HttpMethod, Route>> path : routesByPath.entrySet()) {
      if (path.getKey().matches(sent)) {
        dispatch(RequestTrace.of(routing, observer), path.getKey(), path.getValue());
        return;
      }
    }
    routing.fail(404);
  }

  private void dispatch(RequestTrace trace, PathTemplate template, Map<HttpMethod, Route> methods) {
    HttpServerRequest request = trace.request();
    var hold = new AdmissionHold(clock, access);
    new Exchange(trace)
        .answer(
            () -> {
              Route route = routeOf(request, methods);
              trace.setRoute(route);
              Function<Principal, Call> admit =
                  caller -> admit(trace, route, template, caller, hold);
              Future<Principal> caller =
                  route.role() == Role.OPEN
                      ? Future.succeededFuture(Principal.UNKNOWN)
                      : access.identify(request);
              return caller.succeeded()
                  ? route.endpoint().answer(admit.apply(caller.result()))
                  : answerOnceIdentified(request, route, caller.toCompletionStage(), admit);
            })
        .onComplete(over -> hold.end());
  }

  /**
   * Pauses the body until the caller is authenticated, then calls the endpoint on the request's
   * context.
   */
  private static CompletionStage<Reply> answerOnceIdentified(
      HttpServerRequest request,
      Route route,
      CompletionStage<Principal> caller,
      Function<Principal, Call> admit) {
    Context context = Vertx.currentContext();
    if (Exchange.hasBody(request)) {
      request.pause();
    }
    return caller.thenComposeAsync(
        identified -> {
          Call call = admit.apply(identified);
          CompletionStage<? extends Reply> reply = route.endpoint().answer(call);
          if (!call.isUploading()) {
            request.resume();
          }
          return reply.thenApply(Reply.class::cast);
        },
        task -> context.runOnContext(unused -> task.run()));
  }

  private Call admit(
      RequestTrace trace,
      Route route,
      PathTemplate template,
      Principal caller,
      AdmissionHold hold) {
    HttpServerRequest request = trace.request();
    Map<String, String> path = template.parametersOf(request.path());
    String tenant = path.get("tenant");
    if (route.role() == Role.OPEN) {
      // Ignore the query: mail and chat programs add parameters to shared links.
      return new Call(request, caller, path, QueryParameters.NONE, bodies, hold);
    }
    trace.setCaller(caller, tenant);
    route.authorize(caller, tenant);
    // Only the API is subject to admission, so that an overloaded node still serves its metrics.
    if (route.path().startsWith("/v1/")) {
      hold.attach(admission.admit(tenant == null ? TenantId.SYSTEM : TenantId.of(tenant)));
    }
    return new Call(
        request,
        caller,
        path,
        RequestDecoder.ofQuery(request.query(), route.parameters()),
        bodies,
        hold);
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

  /** Sends a problem for a request that the router itself rejected. */
  private void refuse(RoutingContext routing) {
    HttpServerRequest request = routing.request();
    new Exchange(RequestTrace.of(routing, observer))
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
