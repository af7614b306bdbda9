package dev.tagyard.app.access;

import dev.tagyard.api.rest.HeaderValues;
import dev.tagyard.app.config.Configuration;
import dev.tagyard.app.http.RequestTrace;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Text;
import io.netty.util.NetUtil;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.HostAndPort;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.CorsHandler;
import java.util.List;
import java.util.Set;

/**
 * Decides which web pages may call the server. Listed origins get CORS headers. With
 * authentication, other pages have no credentials and need no check. Without it, anything that
 * reaches the server is an admin, so other origins are refused.
 */
final class OriginPolicy {
  private static final int PREFLIGHT_SECONDS = 600;

  private final Set<String> origins;
  private final boolean unauthenticated;
  private final boolean localOnly;
  private final String host;
  private final CorsHandler cors;

  OriginPolicy(Configuration configuration) {
    origins = configuration.access().origins();
    unauthenticated = configuration.access().auth() == null;
    localOnly = unauthenticated && !configuration.noAuth();
    host = configuration.host();
    cors =
        CorsHandler.create()
            .addOrigins(origins.contains("*") ? List.of() : List.copyOf(origins))
            .allowedMethods(
                Set.of(
                    HttpMethod.GET,
                    HttpMethod.POST,
                    HttpMethod.PUT,
                    HttpMethod.PATCH,
                    HttpMethod.DELETE))
            .allowedHeaders(
                Set.of(
                    "Authorization",
                    "Content-Type",
                    "If-Match",
                    "If-None-Match",
                    "Last-Event-ID",
                    HeaderValues.ACTOR,
                    HeaderValues.IDEMPOTENCY_KEY,
                    "tracestate",
                    RequestTrace.PARENT_HEADER,
                    RequestTrace.ID_HEADER))
            .exposedHeaders(
                Set.of(
                    "Content-Disposition",
                    "ETag",
                    "Location",
                    "Retry-After",
                    HeaderValues.AS_OF,
                    RequestTrace.ID_HEADER))
            .maxAgeSeconds(PREFLIGHT_SECONDS);
  }

  void checkOrigin(RoutingContext routing) {
    HttpServerRequest request = routing.request();
    String origin = request.getHeader(HttpHeaders.ORIGIN);
    HostAndPort authority = request.authority();
    if (!origins.isEmpty()) {
      routing.response().putHeader(HttpHeaders.VARY, HttpHeaders.ORIGIN);
    }
    if (localOnly && authority != null && !isLocal(authority.host())) {
      routing.fail(
          Code.FORBIDDEN.refusal(
              "without auth, this server answers only to localhost and IP addresses, not to the host %s; configure auth, or add --no-auth",
              Text.quote(authority.host())));
    } else if (origin != null && (origins.contains(origin) || origins.contains("*"))) {
      cors.handle(routing);
    } else if (origin != null
        && (unauthenticated || isPreflight(request))
        && !isOwn(origin, request)) {
      routing.fail(
          Code.FORBIDDEN.refusal(
              "pages of %s may not call this server; list that origin in cors.origins",
              Text.quote(origin)));
    } else {
      routing.next();
    }
  }

  /** Guards against DNS rebinding: an attacker could point any other name at loopback. */
  private boolean isLocal(String name) {
    return NetUtil.isValidIpV4Address(name)
        || NetUtil.isValidIpV6Address(name)
        || name.equalsIgnoreCase("localhost")
        || name.equalsIgnoreCase(host);
  }

  private static boolean isPreflight(HttpServerRequest request) {
    return request.method().equals(HttpMethod.OPTIONS);
  }

  /** Accepts either scheme, since a proxy may have terminated TLS. */
  private static boolean isOwn(String origin, HttpServerRequest request) {
    String authority = request.getHeader(HttpHeaders.HOST);
    return origin.equalsIgnoreCase("http://" + authority)
        || origin.equalsIgnoreCase("https://" + authority);
  }
}
