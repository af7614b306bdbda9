package dev.tagyard.app.access;

import dev.tagyard.app.config.AuthSettings;
import dev.tagyard.app.config.Configuration;
import dev.tagyard.app.http.AccessControl;
import dev.tagyard.app.http.Principal;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.inject.Inject;
import javax.inject.Singleton;
import org.jspecify.annotations.Nullable;

/** Authenticates callers by API key or token. No error message repeats a credential. */
@Singleton
public final class Authenticator implements AccessControl {
  private static final String BEARER = "Bearer ";

  private final boolean open;
  private final @Nullable TokenVerifier tokens;
  private final OriginPolicy originPolicy;
  private final Set<Runnable> revocationChecks = ConcurrentHashMap.newKeySet();
  private volatile Map<String, Principal> keys;

  @Inject
  Authenticator(Vertx vertx, Configuration configuration, Clock clock) {
    AuthSettings auth = configuration.access().auth();
    open = auth == null;
    keys = auth == null ? Map.of() : auth.keys();
    AuthSettings.Jwt jwt = auth == null ? null : auth.jwt();
    tokens =
        jwt == null
            ? null
            : new TokenVerifier(
                new SigningKeys(vertx, jwt.jwksUrl(), clock), new ClaimsReader(jwt), clock);
    originPolicy = new OriginPolicy(configuration);
  }

  @Override
  public void checkOrigin(RoutingContext routing) {
    originPolicy.checkOrigin(routing);
  }

  @Override
  public Future<Principal> identify(HttpServerRequest request) {
    if (open) {
      return Future.succeededFuture(Principal.ANONYMOUS);
    }
    List<String> headers = request.headers().getAll(HttpHeaders.AUTHORIZATION);
    if (headers.size() != 1 || !headers.get(0).regionMatches(true, 0, BEARER, 0, BEARER.length())) {
      return refuse(
          "this call needs credentials; send one header Authorization: Bearer, with an API key or a token");
    }
    String secret = secretOf(headers.get(0));
    String digest = ApiKeys.digest(secret);
    Principal holder = keys.get(digest);
    if (holder != null) {
      return Future.succeededFuture(holder);
    }
    return tokens == null
        ? refuse("the API key is not known; check it against auth.keys")
        : tokens.identify(secret, digest);
  }

  @Override
  public Runnable onRevoked(HttpServerRequest request, Principal caller, Runnable action) {
    // A token is not revoked; it expires.
    if (open || caller.expiresAt() != null) {
      return () -> {};
    }
    String digest = ApiKeys.digest(secretOf(request.getHeader(HttpHeaders.AUTHORIZATION)));
    Context context = Vertx.currentContext();
    Runnable check =
        () -> {
          if (!caller.equals(keys.get(digest))) {
            context.runOnContext(unused -> action.run());
          }
        };
    revocationChecks.add(check);
    check.run();
    return () -> revocationChecks.remove(check);
  }

  /** Replaces the API keys. It refuses to turn authentication on or off. */
  public void useKeysOf(@Nullable AuthSettings auth) {
    if (open != (auth == null)) {
      throw Code.INVALID_REQUEST.refusal(
          "the section auth was %s, and only a restart does that", open ? "added" : "removed");
    }
    if (auth != null) {
      keys = auth.keys();
      revocationChecks.forEach(Runnable::run);
    }
  }

  private static String secretOf(String header) {
    return header.substring(BEARER.length()).strip();
  }

  private static Future<Principal> refuse(String detail) {
    return Future.failedFuture(new Refusal(Code.UNAUTHENTICATED, detail));
  }
}
