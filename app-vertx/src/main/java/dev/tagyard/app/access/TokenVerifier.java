package dev.tagyard.app.access;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tagyard.api.json.Json;
import dev.tagyard.app.http.Principal;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.schedule.Times;
import io.vertx.core.Future;
import io.vertx.ext.auth.authentication.TokenCredentials;
import io.vertx.ext.auth.jwt.JWTAuth;
import java.time.Clock;
import java.util.regex.Pattern;

/** Verifies JSON Web Tokens. A token's signature is checked once for each set of keys. */
final class TokenVerifier {
  /** Requires a signature, since the library accepts an unsigned token when it has no keys. */
  private static final Pattern SIGNED = Pattern.compile("[\\w-]++\\.[\\w-]++\\.[\\w-]++");

  private static final int REMEMBERED_BYTES = 8 * 1024 * 1024;

  private record Verified(Principal caller, JWTAuth by, int bytes) {}

  private final SigningKeys keys;
  private final ClaimsReader claims;
  private final Clock clock;
  private final Cache<String, Verified> byDigest =
      Caffeine.newBuilder()
          .maximumWeight(REMEMBERED_BYTES)
          .<String, Verified>weigher((digest, verified) -> verified.bytes())
          .executor(Runnable::run)
          .build();

  TokenVerifier(SigningKeys keys, ClaimsReader claims, Clock clock) {
    this.keys = keys;
    this.claims = claims;
    this.clock = clock;
  }

  Future<Principal> identify(String token, String digest) {
    Verified known = byDigest.getIfPresent(digest);
    if (known == null && !SIGNED.matcher(token).matches()) {
      return Future.failedFuture(
          Code.UNAUTHENTICATED.refusal(
              "the credentials are neither a known API key nor a signed token"));
    }
    return keys.current()
        .compose(
            set ->
                known != null && known.by() == set
                    ? Future.succeededFuture(known)
                    : verify(token, digest, set))
        .map(verified -> unexpired(verified.caller()));
  }

  private Future<Verified> verify(String token, String digest, JWTAuth set) {
    return verifyBy(set, token)
        .recover(
            failure ->
                failure instanceof Refusal
                    ? Future.failedFuture(failure)
                    : keys.refreshed()
                        .compose(
                            newer ->
                                newer == set
                                    ? Future.failedFuture(failure)
                                    : verifyBy(newer, token)))
        // The library's own message may repeat part of the token.
        .recover(
            failure ->
                Future.failedFuture(
                    failure instanceof Refusal
                        ? failure
                        : ClaimsReader.invalid(
                            "it is malformed, or no key of the issuer has signed it")))
        .onSuccess(verified -> byDigest.put(digest, verified));
  }

  private Future<Verified> verifyBy(JWTAuth set, String token) {
    // Composed, because the library throws on a claim of the wrong type.
    return Future.succeededFuture(new TokenCredentials(token))
        .compose(set::authenticate)
        .map(
            user ->
                Json.stored("the token", user.attributes().getJsonObject("accessToken").encode()))
        .map(
            payload ->
                new Verified(claims.callerOf(payload, clock.instant()), set, token.length()));
  }

  private Principal unexpired(Principal caller) {
    if (Times.reached(caller.expiresAt(), clock.instant())) {
      throw ClaimsReader.invalid("it expired at " + caller.expiresAt() + "; get a new one");
    }
    return caller;
  }
}
