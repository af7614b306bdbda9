package dev.tagyard.app.access;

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
import io.vertx.ext.auth.JWTOptions;
import io.vertx.ext.auth.jwt.JWTAuth;
import io.vertx.ext.auth.jwt.JWTAuthOptions;
import java.lang.System.Logger.Level;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The issuer's public keys. They are fetched again when they are stale or none verifies a token.
 * Fetches run one at a time and are rate-limited, so that callers cannot use this server to flood
 * the issuer.
 */
final class SigningKeys {
  private static final System.Logger LOG = System.getLogger(SigningKeys.class.getName());

  private static final Duration REFRESH_AFTER = Duration.ofMinutes(5);

  /** How long keys stay usable while the issuer is unreachable. */
  private static final Duration EXPIRE_AFTER = Duration.ofHours(1);

  private static final Duration FETCH_INTERVAL = Duration.ofSeconds(10);
  private static final int BURST = 3;
  private static final long TIMEOUT_MILLIS = 5_000;
  private static final int MAX_BYTES = 1024 * 1024;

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

  /** The cached keys. It waits for a fetch only if none is usable. */
  Future<JWTAuth> current() {
    Fetched known = latest;
    if (known == null || isOlderThan(known, EXPIRE_AFTER)) {
      return refreshed();
    }
    if (isOlderThan(known, REFRESH_AFTER)) {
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
              return known == null || isOlderThan(known, EXPIRE_AFTER)
                  ? Future.failedFuture(
                      Code.STORE_UNAVAILABLE.refusal(
                          "the keys that verify tokens cannot be fetched; nothing was written, so try again shortly"))
                  : Future.succeededFuture(known.keys());
            });
  }

  private synchronized Future<?> fetchIfAllowed() {
    Instant now = clock.instant();
    if (fetching.isComplete() && !now.isBefore(nextFetch)) {
      Instant burstStart = now.minus(FETCH_INTERVAL.multipliedBy(BURST - 1));
      nextFetch = (nextFetch.isAfter(burstStart) ? nextFetch : burstStart).plus(FETCH_INTERVAL);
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
    // TokenVerifier checks the expiry on every call, by this node's clock.
    return JWTAuth.create(
        vertx,
        new JWTAuthOptions()
            .setJwks(KeySet.signingKeys(body.getBytes()))
            .setJWTOptions(new JWTOptions().setIgnoreExpiration(true)));
  }
}
