package dev.tagyard.client;

import dev.tagyard.api.SystemApi;
import dev.tagyard.api.TagyardApi;
import dev.tagyard.api.TenantApi;
import dev.tagyard.api.rest.AnswerJson;
import dev.tagyard.api.rest.ParameterList;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Page;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.search.Paging;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A Tagyard server, behind the same interfaces as an embedded engine.
 *
 * <pre>{@code
 * try (var tagyard = TagyardClient.to("https://tags.example.com").apiKey(key).build()) {
 *   tagyard.tenant("acme").apply(EntityRef.of("deal", "42"), Apply.tags("Hot Lead")).join();
 * }
 * }</pre>
 */
public final class TagyardClient implements TagyardApi {
  private final Transport transport;
  private final Resource root;

  private TagyardClient(Transport transport) {
    this.transport = transport;
    this.root = new Resource(transport);
  }

  /** Starts to build a client. The URL may end with the path under which a proxy serves Tagyard. */
  public static Builder to(String url) {
    return new Builder(url);
  }

  @Override
  public TenantApi tenant(String name) {
    return new RemoteTenant(TenantId.of(name), root.child("v1", "tenants", name));
  }

  @Override
  public SystemApi system() {
    return new RemoteSystem(root.child("v1", "system"));
  }

  @Override
  public CompletableFuture<Page<TenantId>> tenants(@Nullable String cursor, int limit) {
    return root.get("v1", "tenants")
        .query(() -> new ParameterList().add(new Paging(limit, cursor)))
        .page(tenant -> TenantId.of(AnswerJson.readId(tenant)));
  }

  @Override
  public CompletableFuture<Void> ready() {
    return root.get("health", "ready").send();
  }

  /** Ends its subscriptions and refuses new calls. Calls that have been sent still complete. */
  @Override
  public void close() {
    transport.close();
  }

  /** Sets up a {@link TagyardClient}. */
  public static final class Builder {
    private final String url;
    private @Nullable Supplier<String> credentials;
    private @Nullable HttpClient http;
    private Duration timeout = Duration.ofSeconds(30);
    private int maxAttempts = 3;

    private Builder(String url) {
      if (!isServerUrl(url)) {
        // The URL may hold a password, so the message does not repeat it.
        throw Code.INVALID_REQUEST.refusal(
            "the server's URL must be like https://tags.example.com, with no user, password or query");
      }
      this.url = url.replaceFirst("/+$", "");
    }

    public Builder apiKey(String key) {
      return tokens(() -> key);
    }

    /**
     * Supplies a bearer token for each request. It may block, and should cache the token until
     * shortly before that expires.
     */
    public Builder tokens(Supplier<String> supplier) {
      credentials = supplier;
      return this;
    }

    /** How long one attempt may take, beyond a long poll's own wait: 30 seconds by default. */
    public Builder timeout(Duration limit) {
      if (limit.toMillis() < 2) {
        throw Code.INVALID_REQUEST.refusal("the timeout cannot be %s; make it longer", limit);
      }
      timeout = limit;
      return this;
    }

    /** How often a call is tried when that is safe: 3 by default, and 1 for no retry. */
    public Builder maxAttempts(int attempts) {
      if (attempts < 1) {
        throw Code.INVALID_REQUEST.refusal("maxAttempts cannot be %d; use 1 or more", attempts);
      }
      maxAttempts = attempts;
      return this;
    }

    /** Uses this client, for its proxy or TLS settings. */
    public Builder httpClient(HttpClient client) {
      http = client;
      return this;
    }

    /** Makes no connection yet. */
    public TagyardClient build() {
      // Connecting gives up first, since only then is it known that a write was not sent.
      HttpClient client =
          http != null
              ? http
              : HttpClient.newBuilder()
                  .version(HttpClient.Version.HTTP_1_1)
                  .connectTimeout(timeout.dividedBy(2))
                  .build();
      return new TagyardClient(new Transport(client, url, credentials, timeout, maxAttempts));
    }

    private static boolean isServerUrl(String url) {
      try {
        var uri = new URI(url);
        return url.matches("(?i)https?://[^?#]+")
            && uri.getHost() != null
            && uri.getUserInfo() == null;
      } catch (URISyntaxException e) {
        return false;
      }
    }
  }
}
