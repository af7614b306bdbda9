package dev.tagyard.app.access;

import dev.tagyard.api.json.Json;
import dev.tagyard.domain.Code;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpResponseExpectation;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.auth.JWTOptions;
import io.vertx.ext.auth.jwt.JWTAuth;
import io.vertx.ext.auth.jwt.JWTAuthOptions;
import java.lang.System.Logger.Level;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The issuer's public keys. They are fetched when they are old or a token fits none, one fetch at a
 * time, and never so often that callers could use this server to flood the issuer.
 */
final class SigningKeys {
  private static final System.Logger LOG = System.getLogger(SigningKeys.class.getName());

  private static final Duration FRESH = Duration.ofMinutes(5);

  /** How long keys outlast an issuer that cannot be reached. */
  private static final Duration USABLE = Duration.ofHours(1);

  private static final Duration SPACING = Duration.ofSeconds(10);
  private static final int BURST = 3;
  private static final long TIMEOUT_MILLIS = 5_000;
  private static final int MAX_BYTES = 1024 * 1024;

  /** A shared secret that is published would let anyone sign. */
  private static final Set<String> PUBLIC_KEY_TYPES = Set.of("RSA", "EC", "OKP");

  private record Fetched(JWTAuth keys, Instant at) {}

  private final Vertx vertx;
  private final HttpClient client;
  private final URI url;
  private final Clock clock;
  private volatile @Nullable Fetched latest;

  // Guarded by this.
  private Future<?> fetching = Future.succeededFuture();
  private Instant nextFetch = Instant.EPOCH;

  SigningKeys(Vertx vertx, URI url, Clock clock) {
    this.vertx = vertx;
    this.client = vertx.createHttpClient();
    this.url = url;
    this.clock = clock;
  }

  /** Complete at once, unless there are no usable keys. */
  Future<JWTAuth> current() {
    Fetched known = latest;
    if (known == null || isOlderThan(known, USABLE)) {
      return refreshed();
    }
    if (isOlderThan(known, FRESH)) {
      fetchIfAllowed();
    }
    return Future.succeededFuture(known.keys());
  }

  /** The keys after one more fetch, if that is allowed yet. */
  Future<JWTAuth> refreshed() {
    return fetchIfAllowed()
        .transform(
            outcome -> {
              Fetched known = latest;
              return known == null || isOlderThan(known, USABLE)
                  ? Future.failedFuture(
                      Code.STORE_UNAVAILABLE.refusal(
                          "the keys that verify tokens cannot be fetched; nothing was written, so try again shortly"))
                  : Future.succeededFuture(known.keys());
            });
  }

  private synchronized Future<?> fetchIfAllowed() {
    Instant now = clock.instant();
    if (fetching.isComplete() && !now.isBefore(nextFetch)) {
      Instant rested = now.minus(SPACING.multipliedBy(BURST - 1));
      nextFetch = (nextFetch.isAfter(rested) ? nextFetch : rested).plus(SPACING);
      fetching =
          client
              .request(
                  new RequestOptions()
                      .setAbsoluteURI(url.toString())
                      .setConnectTimeout(TIMEOUT_MILLIS))
              .compose(SigningKeys::download)
              .compose(body -> vertx.executeBlocking(() -> parse(body), false))
              .andThen(
                  (keys, failure) -> {
                    if (failure == null) {
                      latest = new Fetched(keys, now);
                    } else {
                      LOG.log(
                          Level.WARNING,
                          "cannot fetch auth.jwt.jwksUrl from {0}: {1}",
                          url.getHost(),
                          failure.getMessage());
                    }
                  });
    }
    return fetching;
  }

  private boolean isOlderThan(Fetched fetched, Duration age) {
    return fetched.at().plus(age).isBefore(clock.instant());
  }

  private static Future<Buffer> download(HttpClientRequest request) {
    return request
        .send()
        .expecting(HttpResponseExpectation.SC_OK)
        .compose(SigningKeys::bodyOf)
        .timeout(TIMEOUT_MILLIS, TimeUnit.MILLISECONDS)
        // A connection that is used every few minutes is not worth keeping.
        .andThen(done -> request.connection().close());
  }

  private static Future<Buffer> bodyOf(HttpClientResponse response) {
    Promise<Buffer> whole = Promise.promise();
    Buffer body = Buffer.buffer();
    response
        .handler(
            chunk -> {
              if (body.length() + chunk.length() > MAX_BYTES) {
                whole.tryFail("the reply has over " + MAX_BYTES + " bytes");
              } else {
                body.appendBuffer(chunk);
              }
            })
        .exceptionHandler(whole::tryFail)
        .endHandler(end -> whole.tryComplete(body));
    return whole.future();
  }

  private JWTAuth parse(Buffer body) {
    List<JsonObject> keys =
        Json.object("the key set", body.getBytes())
            .required("keys")
            .valueStream()
            .filter(key -> PUBLIC_KEY_TYPES.contains(key.path("kty").asText()))
            .filter(key -> key.path("use").asText("sig").equals("sig"))
            .map(key -> new JsonObject(key.toString()))
            .toList();
    // Tokens checks the expiry, by this node's clock and on every call.
    return JWTAuth.create(
        vertx,
        new JWTAuthOptions()
            .setJwks(keys)
            .setJWTOptions(new JWTOptions().setIgnoreExpiration(true)));
  }
}
