package dev.tagyard.app.webhook;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import com.standardwebhooks.exceptions.WebhookSigningException;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.webhook.WebhookContentType;
import dev.tagyard.engine.webhook.WebhookSecret;
import dev.tagyard.engine.webhook.WebhookSender;
import dev.tagyard.engine.webhook.WebhookUrl;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.net.SocketAddress;
import java.net.InetAddress;
import java.net.SocketException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;

/**
 * Posts events, signed as Standard Webhooks. It resolves the host itself and connects to an address
 * that the guard allows, which defeats DNS rebinding.
 */
public final class HttpSender implements WebhookSender {
  /**
   * If its host takes longer than this to resolve, a new webhook is accepted: each delivery is
   * checked anyway.
   */
  private static final long CHECK_MILLIS = 2_000;

  private static final long BODY_MILLIS = 1_000;

  /** Below the 5 s after which common servers close an idle connection. */
  private static final int KEEP_ALIVE_SECONDS = 4;

  private static final int CONNECTIONS_PER_RECEIVER = 1_024;
  private static final int GONE = 410;

  private final Vertx vertx;
  private final HttpClient client;
  private final AddressGuard guard;
  private final Resolver resolver;
  private final long timeoutMillis;

  public HttpSender(Vertx vertx, AddressGuard guard) {
    this(vertx, guard, Resolver.system(vertx), TIMEOUT.minusSeconds(1));
  }

  HttpSender(Vertx vertx, AddressGuard guard, Resolver resolver, Duration timeout) {
    this.vertx = vertx;
    this.guard = guard;
    this.resolver = resolver;
    this.timeoutMillis = timeout.toMillis();
    this.client =
        vertx.createHttpClient(
            new HttpClientOptions()
                .setKeepAliveTimeout(KEEP_ALIVE_SECONDS)
                .setConnectTimeout((int) timeoutMillis / 2),
            new PoolOptions().setHttp1MaxSize(CONNECTIONS_PER_RECEIVER));
  }

  @Override
  public CompletableFuture<Void> check(WebhookUrl url) {
    return resolver
        .resolve(url.host())
        .copy()
        .completeOnTimeout(List.of(), CHECK_MILLIS, MILLISECONDS)
        .thenAccept(
            addresses -> {
              if (!addresses.isEmpty() && guard.permitted(url.host(), addresses).isEmpty()) {
                throw notPublic(url);
              }
            });
  }

  @Override
  public CompletableFuture<Receipt> send(WebhookUrl url, WebhookSecret secret, FeedEvent event) {
    return send(url, secret, event, WebhookContentType.JSON);
  }

  @Override
  public CompletableFuture<Receipt> send(
      WebhookUrl url, WebhookSecret secret, FeedEvent event, WebhookContentType type) {
    // Without a context, a fast response could end before its handler is set, and count as a
    // failure.
    Future<HttpClientRequest> connected =
        Future.fromCompletionStage(resolver.resolve(url.host()), vertx.getOrCreateContext())
            .compose(addresses -> connect(url, permitted(url, addresses)));
    Promise<Integer> answered = Promise.promise();
    Future<Integer> attempt = answered.future().timeout(timeoutMillis, MILLISECONDS);
    // Abort an attempt that has timed out, or it could arrive after a later event.
    attempt.onFailure(failure -> connected.onSuccess(HttpClientRequest::reset));
    connected
        .compose(request -> attempt.failed() ? attempt : post(request, secret, event, type))
        .onComplete(answered);
    return attempt
        .map(status -> receipt(url, status))
        .otherwise(failure -> new Receipt.Failed(reason(url, failure)))
        .toCompletionStage()
        .toCompletableFuture();
  }

  private List<InetAddress> permitted(WebhookUrl url, List<InetAddress> addresses) {
    if (addresses.isEmpty()) {
      throw Code.INVALID_WEBHOOK.refusal("the host %s is unknown", url.host());
    }
    List<InetAddress> permitted = guard.permitted(url.host(), addresses);
    if (permitted.isEmpty()) {
      throw notPublic(url);
    }
    return permitted;
  }

  /** Tries each address in turn. */
  private Future<HttpClientRequest> connect(WebhookUrl url, List<InetAddress> addresses) {
    Future<HttpClientRequest> request =
        client.request(
            new RequestOptions()
                .setServer(
                    SocketAddress.inetSocketAddress(url.port(), addresses.get(0).getHostAddress()))
                .setHost(url.host())
                .setPort(url.port())
                .setSsl(url.isSecure())
                .setMethod(HttpMethod.POST)
                .setURI(url.target())
                .setFollowRedirects(false)
                .setConnectTimeout(timeoutMillis / 2));
    return addresses.size() == 1
        ? request
        : request.recover(failure -> connect(url, addresses.subList(1, addresses.size())));
  }

  private Future<Integer> post(
      HttpClientRequest request, WebhookSecret secret, FeedEvent event, WebhookContentType type) {
    // Receivers compare the timestamp with their own clocks, so it is the real time and not the
    // engine's.
    long timestamp = Instant.now().getEpochSecond();
    return request
        .putHeader(HttpHeaders.CONTENT_TYPE, type.text())
        .putHeader(HttpHeaders.USER_AGENT, "Tagyard")
        .putHeader("webhook-id", event.id())
        .putHeader("webhook-timestamp", Long.toString(timestamp))
        .putHeader("webhook-signature", signature(secret, event, timestamp))
        .send(event.json())
        .compose(HttpSender::statusOf);
  }

  /** The body is read and discarded, so that the connection can be reused. */
  private static Future<Integer> statusOf(HttpClientResponse response) {
    return response
        .exceptionHandler(broken -> {})
        .end()
        .timeout(BODY_MILLIS, MILLISECONDS)
        .onFailure(endless -> response.request().reset())
        .otherwiseEmpty()
        .map(response.statusCode());
  }

  private static String signature(WebhookSecret secret, FeedEvent event, long timestamp) {
    try {
      return new Webhook(secret.value()).sign(event.id(), timestamp, event.json());
    } catch (EmptyWebhookSecretException | WebhookSigningException e) {
      throw new IllegalStateException("the event could not be signed", e);
    }
  }

  private static Receipt receipt(WebhookUrl url, int status) {
    String answer = url + " answered " + status;
    return switch (status / 100) {
      case 2 -> new Receipt.Delivered();
      case 3 -> new Receipt.Failed(answer + ", and redirects are not followed");
      default -> status == GONE ? new Receipt.Gone(answer) : new Receipt.Failed(answer);
    };
  }

  /** Avoids the HTTP client's messages, which can repeat the URL's path and any token in it. */
  private static String reason(WebhookUrl url, Throwable failure) {
    if (failure instanceof Refusal refusal) {
      return refusal.detail();
    }
    if (failure instanceof TimeoutException) {
      return url + " did not answer in time";
    }
    if (failure instanceof SSLException) {
      return "the TLS handshake with " + url + " failed; check its certificate";
    }
    return failure instanceof SocketException
        ? url + " could not be reached"
        : url + " broke off without an HTTP answer";
  }

  private static Refusal notPublic(WebhookUrl url) {
    return Code.INVALID_WEBHOOK.refusal(
        "the host %s has a private, loopback or link-local address; use a public one, or list it in webhooks.allowHosts",
        url.host());
  }
}
