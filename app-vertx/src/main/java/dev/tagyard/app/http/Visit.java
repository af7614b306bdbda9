package dev.tagyard.app.http;

import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.util.HexFormat;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What logs and metrics know of one request. It holds no credential, query or body. */
public final class Visit {
  public static final String ID_HEADER = "X-Request-Id";

  /** Stands for the route of a request that reached none. */
  public static final String NO_ROUTE = "none";

  private static final String KEY = Visit.class.getName();
  private static final Pattern PLAIN_ID = Pattern.compile("[\\w.:=-]{1,128}");
  private static final ThreadLocal<@Nullable String> CURRENT_ID = new ThreadLocal<>();

  /** Hears of each request once it is answered or its client has gone. It does not block. */
  public interface Observer {
    void ended(Visit visit);
  }

  private final long began = System.nanoTime();
  private final HttpServerRequest request;
  private final String id;
  private @Nullable Route route;
  private @Nullable String tenant;
  private @Nullable Caller caller;

  Visit(HttpServerRequest request) {
    String given = request.getHeader(ID_HEADER);
    this.request = request;
    this.id =
        given != null && PLAIN_ID.matcher(given).matches()
            ? given
            : HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
  }

  /** The request's visit, which begins when it is first asked for. */
  static Visit of(RoutingContext routing, Observer observer) {
    Visit known = routing.get(KEY);
    if (known != null) {
      return known;
    }
    var visit = new Visit(routing.request());
    routing.put(KEY, visit);
    routing
        .response()
        .putHeader(ID_HEADER, visit.id)
        .endHandler(over -> visit.run(() -> observer.ended(visit)));
    return visit;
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

  void reached(Route found) {
    route = found;
  }

  void identified(Caller who, @Nullable String where) {
    caller = who;
    tenant = where;
  }

  /** The method of its route. That of a request with none could be any text. */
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

  /** 499, as proxies have it, if the client left before the reply began. */
  public int status() {
    return request.response().headWritten() ? request.response().getStatusCode() : 499;
  }

  public long elapsedNanos() {
    return System.nanoTime() - began;
  }
}
