package dev.tagyard.app.http;

import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;

/** Sends one request's reply, or its problem. Create it on the request's context. */
final class Exchange {
  private static final System.Logger LOG = System.getLogger(Exchange.class.getName());

  /**
   * How long a rejected client may go on sending. If the connection closed at once, it might miss
   * the reply.
   */
  private static final Duration LINGER = Duration.ofSeconds(10);

  private final RequestTrace trace;
  private final HttpServerRequest request;
  private final Context context = Vertx.currentContext();

  Exchange(RequestTrace trace) {
    this.trace = trace;
    this.request = trace.request();
  }

  static boolean hasBody(HttpServerRequest request) {
    String length = request.getHeader(HttpHeaders.CONTENT_LENGTH);
    return length == null
        ? request.headers().contains(HttpHeaders.TRANSFER_ENCODING)
        : !length.equals("0");
  }

  /** Completes once the endpoint has finished and the reply has been written. */
  Future<?> answer(Supplier<CompletionStage<? extends Reply>> endpoint) {
    try {
      return Future.fromCompletionStage(endpoint.get(), context)
          .compose(this::send)
          .onFailure(this::refuse);
    } catch (RuntimeException e) {
      refuse(e);
      return Future.failedFuture(e);
    }
  }

  void refuse(Throwable failure) {
    trace.run(() -> sendProblem(failure));
  }

  private void sendProblem(Throwable failure) {
    HttpServerResponse response = request.response();
    if (response.closed() || response.ended()) {
      return;
    }
    if (response.headWritten()) {
      // The status has been sent. Resetting the connection tells the client that the reply is
      // incomplete.
      LOG.log(Level.WARNING, "a reply broke off", failure);
      response.reset();
      return;
    }
    if (hasBody(request) && !request.isEnded()) {
      discardBody();
    }
    ProblemReply.of(failure).send(response);
  }

  private Future<?> send(Reply reply) {
    return request.response().closed() ? Future.succeededFuture() : reply.send(request.response());
  }

  private void discardBody() {
    Vertx vertx = context.owner();
    long timer = vertx.setTimer(LINGER.toMillis(), id -> request.connection().close());
    request
        .handler(ignored -> {})
        .endHandler(end -> vertx.cancelTimer(timer))
        .exceptionHandler(broken -> vertx.cancelTimer(timer))
        .resume();
    if (request.headers().contains(HttpHeaders.EXPECT)) {
      // The body may never arrive, and the next request would then be read as that body.
      request.response().putHeader(HttpHeaders.CONNECTION, HttpHeaders.CLOSE);
    }
  }
}
