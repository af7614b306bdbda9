package dev.tagyard.app.access;

import dev.tagyard.app.config.AuthSettings;
import dev.tagyard.app.config.Configuration;
import dev.tagyard.app.http.AccessControl;
import dev.tagyard.app.http.Caller;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.time.Clock;
import java.util.List;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/** Authenticates callers by API key or token. No error message repeats a credential. */
public final class Authenticator implements AccessControl {
  private static final String BEARER = "Bearer ";

  private final @Nullable AuthSettings auth;
  private final @Nullable TokenVerifier tokens;
  private final OriginPolicy originPolicy;

  @Inject
  Authenticator(Vertx vertx, Configuration configuration, Clock clock) {
    auth = configuration.access().auth();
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
  public Future<Caller> identify(HttpServerRequest request) {
    if (auth == null) {
      return Future.succeededFuture(Caller.ANONYMOUS);
    }
    List<String> headers = request.headers().getAll(HttpHeaders.AUTHORIZATION);
    if (headers.size() != 1 || !headers.get(0).regionMatches(true, 0, BEARER, 0, BEARER.length())) {
      return refuse(
          "this call needs credentials; send one header Authorization: Bearer, with an API key or a token");
    }
    String secret = headers.get(0).substring(BEARER.length()).strip();
    String digest = ApiKeys.digest(secret);
    Caller holder = auth.keys().get(digest);
    if (holder != null) {
      return Future.succeededFuture(holder);
    }
    return tokens == null
        ? refuse("the API key is not known; check it against auth.keys")
        : tokens.identify(secret, digest);
  }

  private static Future<Caller> refuse(String detail) {
    return Future.failedFuture(new Refusal(Code.UNAUTHENTICATED, detail));
  }
}
