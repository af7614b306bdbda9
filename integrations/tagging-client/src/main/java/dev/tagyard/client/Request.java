package dev.tagyard.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.Json;
import dev.tagyard.api.json.JsonWriter;
import dev.tagyard.api.rest.HeaderValues;
import dev.tagyard.api.rest.PageJson;
import dev.tagyard.api.rest.ParameterList;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Page;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.tagging.BatchResult;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One call to the server. Its parts are encoded when it is sent, so that invalid input fails the
 * future.
 */
final class Request {
  private final String method;
  private final Resource resource;
  private final boolean readOnly;
  private final Map<String, String> headers = new HashMap<>();
  private Supplier<ParameterList> query = ParameterList::new;
  private Supplier<HttpRequest.BodyPublisher> body = HttpRequest.BodyPublishers::noBody;
  private Duration serverWait = Duration.ZERO;

  Request(String method, Resource resource, boolean readOnly) {
    this.method = method;
    this.resource = resource;
    this.readOnly = readOnly;
  }

  Request query(Supplier<ParameterList> parameters) {
    query = parameters;
    return this;
  }

  Request headers(Map<String, String> more) {
    headers.putAll(more);
    return this;
  }

  Request json(Supplier<String> text) {
    return body(
        "application/json", () -> HttpRequest.BodyPublishers.ofString(requireUnicode(text.get())));
  }

  <T> Request json(T value, JsonWriter<T> writer) {
    return json(() -> Json.write(out -> writer.write(out, value)));
  }

  Request body(String mediaType, Supplier<HttpRequest.BodyPublisher> publisher) {
    body = publisher;
    return headers(Map.of("Content-Type", mediaType));
  }

  /** Extends the time-out by how long the server is asked to wait. */
  Request serverWait(Duration wait) {
    serverWait = wait;
    return this;
  }

  Duration serverWait() {
    return serverWait;
  }

  boolean isReadOnly() {
    return readOnly;
  }

  /** Sends it, and ignores the reply's body. */
  @SuppressWarnings("NullAway") // Null is the only value of Void.
  CompletableFuture<Void> send() {
    return resource.transport().send(this, (reply, inDoubt) -> null);
  }

  <T> CompletableFuture<T> send(Function<Fields, T> reader) {
    return sendWithTime((fields, asOf) -> reader.apply(fields));
  }

  /** Sends it again while any item can still succeed. */
  CompletableFuture<List<BatchResult>> sendBatch(Function<Fields, List<BatchResult>> reader) {
    return resource.transport().send(this, new BatchReplies(reader));
  }

  /** Also gives the reader the reply's {@code Tagyard-As-Of}. */
  <T> CompletableFuture<T> sendWithTime(BiFunction<Fields, @Nullable Instant, T> reader) {
    return resource
        .transport()
        .send(
            this,
            (reply, inDoubt) ->
                reader.apply(
                    Fields.stored("the reply", reply.body()),
                    reply
                        .headers()
                        .firstValue(HeaderValues.AS_OF)
                        .map(Instant::parse)
                        .orElse(null)));
  }

  <T> CompletableFuture<Page<T>> page(Function<Fields, T> item) {
    return sendWithTime((page, asOf) -> PageJson.read(page, item, asOf));
  }

  /**
   * Sends it once, with no time-out, and blocks until the reply begins. The caller closes the
   * stream.
   */
  InputStream open() throws IOException {
    return resource.transport().open(this);
  }

  HttpRequest.Builder encode(String server) {
    String path =
        resource.path().stream()
            .map(Request::encodeSegment)
            .collect(Collectors.joining("/", "/", ""));
    String parameters = query.get().toQueryString();
    var request =
        HttpRequest.newBuilder(
                URI.create(server + path + (parameters.isEmpty() ? "" : "?" + parameters)))
            .method(method, body.get());
    headers.forEach(request::header);
    String actor = resource.actor();
    if (actor != null && !readOnly) {
      request.header(HeaderValues.ACTOR, HeaderValues.writeText(actor));
    }
    return request;
  }

  /** Refuses an empty segment or a dot segment, which would lead to another route. */
  private static String encodeSegment(String segment) {
    return URLEncoder.encode(
            Text.requireIdentifier("a name or id", segment, Integer.MAX_VALUE), UTF_8)
        .replace("+", "%20");
  }

  private static String requireUnicode(String text) {
    if (!UTF_8.newEncoder().canEncode(text)) {
      throw Code.INVALID_REQUEST.refusal(
          "the request holds a lone surrogate, which is not text; remove it");
    }
    return text;
  }
}
