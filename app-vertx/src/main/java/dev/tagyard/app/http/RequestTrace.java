package dev.tagyard.app.http;

import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.util.HexFormat;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One request's id, route, caller and timing, for logs and metrics. It exposes no credential, query
 * or body.
 */
public final class RequestTrace {
  public static final String ID_HEADER = "X-Request-Id";

  /** The route label of a request that matched no route. */
  public static final String NO_ROUTE = "none";

  private static final String KEY = RequestTrace.class.getName();
  private static final Pattern PLAIN_ID = Pattern.compile("[\\w.:=-]{1,128}");
  private static final ThreadLocal<@Nullable String> CURRENT_ID = new ThreadLocal<>();

  /** Called when a request has been answered or its client has disconnected. It must not block. */
  public interface Observer {
    void ended(RequestTrace trace);
  }

  private final long startNanos = System.nanoTime();
  private final HttpServerRequest request;
  private final String id;
  private @Nullable Route route;
  private @Nullable String tenant;
  private @Nullable Caller caller;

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

  /** The id of the request for which this thread is logging. */
  public static Optional<String> currentId() {
    return Optional.ofNullable(CURRENT_ID.get());
  }

  /** Runs {@code action} so that what it logs carries this request's id. */
  void run(Runnable action) {
    String outer = CURRENT_ID.get();
    CURRENT_ID.set(id);
    try {
      action.run();
    } finally {
      CURRENT_ID.set(outer);
    }
  }

  HttpServerRequest request() {
    return request;
  }

  void setRoute(Route found) {
    route = found;
  }

  void setCaller(Caller identified, @Nullable String tenantInPath) {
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
    return Optional.ofNullable(caller).map(Caller::name);
  }

  /** The status sent, or 499 (as in nginx) if the client disconnected first. */
  public int status() {
    return request.response().headWritten() ? request.response().getStatusCode() : 499;
  }

  public long elapsedNanos() {
    return System.nanoTime() - startNanos;
  }
}
