package dev.tagyard.app.http;

import dev.tagyard.app.load.ConnectionLimiter;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import io.netty.handler.codec.http.TooLongHttpHeaderException;
import io.netty.handler.codec.http.TooLongHttpLineException;
import io.vertx.core.DeploymentOptions;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.KeyCertOptions;
import io.vertx.core.net.ServerSSLOptions;
import io.vertx.core.net.SocketAddress;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import javax.inject.Inject;

/** The HTTP servers of one port: one for each core, each on its own event loop. */
public final class HttpListener {
  /** Fits a condition of 256 names of 512 bytes, all percent-encoded, and the rest of its query. */
  private static final int MAX_LINE_BYTES = 448 * 1024;

  private static final int MAX_HEADER_BYTES = 32 * 1024;

  /** Longer than a long poll, and than the 60 s after which load balancers drop a connection. */
  private static final int IDLE_SECONDS = 120;

  private final Vertx vertx;
  private final Dispatcher dispatcher;
  private final Optional<KeyCertOptions> certificate;
  private final ConnectionLimiter connections;
  private final List<HttpServer> servers = new CopyOnWriteArrayList<>();

  @Inject
  HttpListener(
      Vertx vertx,
      Optional<KeyCertOptions> certificate,
      Dispatcher dispatcher,
      ConnectionLimiter connections) {
    this.certificate = certificate;
    this.connections = connections;
    this.vertx = vertx;
    this.dispatcher = dispatcher;
  }

  /** Completes with the port that it listens on, which is a free one if {@code port} is 0. */
  public Future<Integer> listen(InetAddress address, int port) {
    String host = address.getHostAddress();
    SocketAddress socket =
        port == 0
            ? SocketAddress.sharedRandomPort(1, host)
            : SocketAddress.inetSocketAddress(port, host);
    var options =
        new HttpServerOptions()
            .setMaxInitialLineLength(MAX_LINE_BYTES)
            .setMaxHeaderSize(MAX_HEADER_BYTES)
            .setIdleTimeout(IDLE_SECONDS)
            .setHttp2ClearTextEnabled(false)
            .setPerFrameWebSocketCompressionSupported(false)
            .setPerMessageWebSocketCompressionSupported(false);
    certificate.ifPresent(identity -> options.setSsl(true).setKeyCertOptions(identity));
    var perCore = new DeploymentOptions().setInstances(Runtime.getRuntime().availableProcessors());
    return vertx
        .deployVerticle(() -> context -> start(options, socket), perCore)
        .map(deployed -> servers.get(0).actualPort());
  }

  /** New connections get this certificate. Open ones are not disturbed. */
  public Future<?> useCertificate(KeyCertOptions identity) {
    var options = new ServerSSLOptions().setKeyCertOptions(identity);
    return Future.all(servers.stream().map(server -> server.updateSSLOptions(options)).toList());
  }

  /** Stops accepting connections, and gives running calls up to {@code timeout} to finish. */
  public Future<?> drain(Duration timeout) {
    return Future.join(
        servers.stream()
            .map(server -> server.shutdown(timeout.toMillis(), TimeUnit.MILLISECONDS))
            .toList());
  }

  private Future<HttpServer> start(HttpServerOptions options, SocketAddress socket) {
    return vertx
        .createHttpServer(options)
        .connectionHandler(connections::accept)
        .requestHandler(dispatcher.router(vertx))
        .invalidRequestHandler(HttpListener::refuseMalformed)
        .exceptionHandler(clientError -> {})
        .listen(socket)
        .onSuccess(servers::add);
  }

  private static void refuseMalformed(HttpServerRequest request) {
    ProblemReply.of(refusalOf(request.decoderResult().cause()))
        .send(request.response().putHeader(HttpHeaders.CONNECTION, HttpHeaders.CLOSE))
        .onComplete(sent -> request.connection().close());
  }

  private static Refusal refusalOf(Throwable cause) {
    if (cause instanceof TooLongHttpLineException) {
      return Code.TOO_LARGE.refusal(
          "the URL has over %d bytes, the limit; shorten it", MAX_LINE_BYTES);
    }
    if (cause instanceof TooLongHttpHeaderException) {
      return Code.TOO_LARGE.refusal(
          "the headers have over %d bytes, the limit; send fewer", MAX_HEADER_BYTES);
    }
    // The decoder's own message may repeat a header, and so a credential.
    return Code.INVALID_REQUEST.refusal(
        "the request line or a header is not valid HTTP; percent-encode spaces in the URL, and check Content-Length");
  }
}
