package dev.tagyard.app.http;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.Json;
import dev.tagyard.api.rest.HeaderValues;
import dev.tagyard.api.rest.QueryParameters;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.IfMatch;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;

/** One request to a route, whose path and query are decoded and whose caller has the role. */
public final class Call {

  private static final String JSON = "application/json";
  private static final String MERGE_PATCH = "application/merge-patch+json";

  private final HttpServerRequest request;
  private final Principal caller;
  private final Map<String, String> path;
  private final QueryParameters query;
  private final BodyReader bodies;
  private final AdmissionHold hold;
  private volatile boolean uploading;

  Call(
      HttpServerRequest request,
      Principal caller,
      Map<String, String> path,
      QueryParameters query,
      BodyReader bodies,
      AdmissionHold hold) {
    this.request = request;
    this.caller = caller;
    this.path = path;
    this.query = query;
    this.bodies = bodies;
    this.hold = hold;
  }

  public Principal caller() {
    return caller;
  }

  /** The actor for events: the value of {@code Tagyard-Actor}, or else the caller's name. */
  public String actor() {
    Optional<String> named = text(HeaderValues.ACTOR);
    if (named.isPresent()) {
      caller.require(Role.WRITER, "the header " + HeaderValues.ACTOR);
    }
    return named.orElse(caller.name());
  }

  public Optional<String> idempotencyKey() {
    return text(HeaderValues.IDEMPOTENCY_KEY);
  }

  /** The value of {@code {name}} in the route's path. */
  public String path(String name) {
    return requireNonNull(path.get(name), name);
  }

  /** The path of the tenant that the route is under, or else of the system: for a Location. */
  public String owner() {
    String tenant = path.get("tenant");
    return tenant == null ? Route.SYSTEM : Route.TENANT.replace("{tenant}", tenant);
  }

  /** The entity of a route under {@link Route#ENTITY}. */
  public EntityRef entity() {
    return EntityRef.of(path("type"), path("id"));
  }

  public QueryParameters query() {
    return query;
  }

  /** A header that is sent several times reads as one list, with commas. */
  public Optional<String> header(String name) {
    return request.headers().contains(name)
        ? Optional.of(
            RequestDecoder.ofHeader(name, String.join(", ", request.headers().getAll(name))))
        : Optional.empty();
  }

  public IfMatch ifMatch() {
    return HeaderValues.readIfMatch(header(HeaderValues.IF_MATCH).orElse(null));
  }

  /** {@code If-Match} or {@code If-None-Match: *}, for a write that can create. */
  public IfMatch precondition() {
    return HeaderValues.readPrecondition(
        header(HeaderValues.IF_MATCH).orElse(null),
        header(HeaderValues.IF_NONE_MATCH).orElse(null));
  }

  /** The type of the body, in lower case and without parameters; empty text if none is given. */
  public String mediaType() {
    String type = requireNonNullElse(request.getHeader(HttpHeaders.CONTENT_TYPE), "");
    return type.split(";", 2)[0].strip().toLowerCase(Locale.ROOT);
  }

  /**
   * Reads the body, a JSON object, with {@code reader}, which may run on another thread. Call this
   * before the endpoint returns, or the body is lost.
   */
  public <T> CompletionStage<T> body(Function<Fields, T> reader) {
    return bodyBytes(bytes -> reader.apply(Fields.of(Json.object("the body", bytes))));
  }

  /** As {@link #body}, for a JSON body with arbitrary fields. */
  public <T> CompletionStage<T> bodyBytes(Function<byte[], T> parser) {
    requireJson();
    return bodies.read(
        upload(),
        hold::grow,
        bytes -> {
          hold.grow(bytes.length); // The parsed value is held after the bytes are released.
          return parser.apply(bytes);
        });
  }

  /**
   * Keeps the connection open until the work completes, however long it is silent. The work must
   * have its own time-out for a slow client.
   */
  public <T> CompletableFuture<T> keepOpenDuring(CompletableFuture<T> work) {
    IdleTimeoutPause.during(request.connection(), work);
    return work;
  }

  /**
   * The request, for an endpoint that streams the body itself. The endpoint must pause it or set a
   * handler before returning. A client that sent {@code Expect: 100-continue} is told to continue.
   */
  public HttpServerRequest upload() {
    return upload(Set.of("identity"));
  }

  /** As {@link #upload()}, for an endpoint that unpacks gzip itself. */
  public HttpServerRequest uploadFile() {
    return upload(Set.of("identity", "gzip", "x-gzip"));
  }

  private HttpServerRequest upload(Set<String> encodings) {
    String encoding = header("Content-Encoding").orElse("identity");
    if (!encodings.contains(encoding.toLowerCase(Locale.ROOT))) {
      throw Code.UNSUPPORTED_MEDIA_TYPE.refusal(
          "Content-Encoding cannot be %s; send the body uncompressed", Text.quote(encoding));
    }
    if (request.headers().contains(HttpHeaders.EXPECT, HttpHeaders.CONTINUE, true)) {
      request.response().writeContinue();
    }
    uploading = true;
    return request;
  }

  boolean isUploading() {
    return uploading;
  }

  /**
   * Charges a result to the memory budget until the reply is sent, and returns it; or throws {@code
   * overloaded}.
   */
  public <T> T charge(T answer) {
    return hold.charge(answer);
  }

  /**
   * Counts this call as a stream or long poll, or throws {@code overloaded}. The call must end when
   * {@code finish} runs, which is when the server begins to stop or the caller's credentials expire
   * or are revoked.
   */
  public void startWaiting(Runnable finish) {
    hold.waitUntil(request, caller, finish);
    request.connection().shutdownHandler(stop -> finish.run());
  }

  /** Runs {@code action} if the client disconnects before it has its reply. */
  public void onDisconnect(Runnable action) {
    request.response().closeHandler(closed -> action.run());
  }

  private Optional<String> text(String name) {
    return header(name).map(value -> RequestDecoder.ofText(name, value));
  }

  private void requireJson() {
    if (!Exchange.hasBody(request)) {
      throw Code.INVALID_REQUEST.refusal("the body is empty; send a JSON object");
    }
    String type = mediaType();
    boolean patch = request.method().equals(HttpMethod.PATCH) && type.equals(MERGE_PATCH);
    if (!patch && !type.equals(JSON)) {
      throw Code.UNSUPPORTED_MEDIA_TYPE.refusal(
          "Content-Type cannot be %s; send Content-Type: %s", Text.quote(type), JSON);
    }
    BodyReader.requireDeclaredSize(request);
  }
}
