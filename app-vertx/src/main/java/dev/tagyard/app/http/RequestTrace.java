package dev.tagyard.app.http;

import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.util.HexFormat;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One request's id, route, caller and timing, for logs and metrics. It exposes no credential, query
 * or body.
 */
public final class RequestTrace {
  public static final String ID_HEADER = "X-Request-Id";

  /** W3C Trace Context. */
  public static final String PARENT_HEADER = "traceparent";

  /** The route label of a request that matched no route. */
  public static final String NO_ROUTE = "none";

  private static final String KEY = RequestTrace.class.getName();
  private static final Pattern PLAIN_ID = Pattern.compile("[\\w.:=-]{1,128}");

  /** A version, a trace id, a parent id and flags. Versions after 00 may add fields. */
  private static final Pattern PARENT =
      Pattern.compile(
          "(?!ff|00.{54})[0-9a-f]{2}-(?!0{32})([0-9a-f]{32})-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2}(-.*)?");

  private static final ThreadLocal<@Nullable RequestTrace> CURRENT = new ThreadLocal<>();

  /** Called when a request has been answered or its client has disconnected. It must not block. */
  public interface Observer {
    void ended(RequestTrace trace);
  }

  private final long startNanos = System.nanoTime();
  private final HttpServerRequest request;
  private final String id;
  private @Nullable Route route;
  private @Nullable String tenant;
  private @Nullable Principal caller;

  RequestTrace(HttpServerRequest request) {
    String given = request.getHeader(ID_HEADER);
    this.request = request;
    this.id =
        given != null && PLAIN_ID.matcher(given).matches()
            ? given
            : HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
  }

  /** The request's trace, which is created on first use. */
  static RequestTrace of(RoutingContext routing, Observer observer) {
    RequestTrace known = routing.get(KEY);
    if (known != null) {
      return known;
    }
    var trace = new RequestTrace(routing.request());
    routing.put(KEY, trace);
    routing
        .response()
        .putHeader(ID_HEADER, trace.id)
        .endHandler(over -> trace.run(() -> observer.ended(trace)));
    return trace;
  }

  /** The request for which this thread is logging. */
  public static Optional<RequestTrace> current() {
    return Optional.ofNullable(CURRENT.get());
  }

  public String id() {
    return id;
  }

  /** The id of the caller's distributed trace, if it sent a valid one. */
  public Optional<String> traceId() {
    return Optional.ofNullable(request.getHeader(PARENT_HEADER))
        .map(PARENT::matcher)
        .filter(Matcher::matches)
        .map(parent -> parent.group(1));
  }

  /** Runs {@code action} so that what it logs carries this request's ids. */
  void run(Runnable action) {
    RequestTrace outer = CURRENT.get();
    CURRENT.set(this);
    try {
      action.run();
    } finally {
      CURRENT.set(outer);
    }
  }

  HttpServerRequest request() {
    return request;
  }

  void setRoute(Route found) {
    route = found;
  }

  void setCaller(Principal identified, @Nullable String tenantInPath) {
    caller = identified;
    tenant = tenantInPath;
  }

  /**
   * The method of its route. An unmatched request's method could be any text, so it is not used as
   * a label.
   */
  public String method() {
    return route == null ? NO_ROUTE : route.method().name();
  }

  /** The path of its route, with the names of the parameters and not their values. */
  public String route() {
    return route == null ? NO_ROUTE : route.path();
  }

  public Optional<String> tenant() {
    return Optional.ofNullable(tenant);
  }

  public Optional<String> caller() {
    return Optional.ofNullable(caller).map(Principal::name);
  }

  /** The status sent, or 499 (as in nginx) if the client disconnected first. */
  public int status() {
    return request.response().headWritten() ? request.response().getStatusCode() : 499;
  }

  public long elapsedNanos() {
    return System.nanoTime() - startNanos;
  }
}
