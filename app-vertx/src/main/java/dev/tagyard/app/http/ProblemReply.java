package dev.tagyard.app.http;

import dev.tagyard.api.rest.ProblemDetails;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.port.StoreException;
import io.vertx.core.Future;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import java.lang.System.Logger.Level;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicReference;

/** The reply to a request that failed. */
public record ProblemReply(ProblemDetails problem) implements Reply {
  private static final System.Logger LOG = System.getLogger(ProblemReply.class.getName());
  private static final String RETRY_SECONDS = "1";
  private static final AtomicReference<String> LAST_STORE_ERROR = new AtomicReference<>("");

  /** An unexpected failure is logged, and the caller learns nothing of it. */
  public static ProblemReply of(Throwable failure) {
    Throwable cause = failure;
    while (cause instanceof CompletionException && cause.getCause() != null) {
      cause = cause.getCause();
    }
    if (cause instanceof StoreException) {
      cause =
          Code.STORE_UNAVAILABLE.refusal("%s", String.valueOf(cause.getMessage())).causedBy(cause);
    }
    if (cause instanceof Refusal refusal) {
      return new ProblemReply(ProblemDetails.of(redact(refusal)));
    }
    LOG.log(Level.ERROR, "a call failed unexpectedly", cause);
    return new ProblemReply(ProblemDetails.INTERNAL_ERROR);
  }

  /**
   * Removes a store's error, which names its URL, host or path, from the detail. The error is
   * logged instead, unless it repeats the last one.
   */
  public static Refusal redact(Refusal refusal) {
    for (Throwable cause = refusal.getCause(); cause != null; cause = cause.getCause()) {
      if (cause instanceof StoreException) {
        String error = String.valueOf(cause.getMessage());
        if (!error.equals(LAST_STORE_ERROR.getAndSet(error))) {
          LOG.log(Level.WARNING, error);
        }
        return new Refusal(
            refusal.code(), refusal.detail().replace(error, "the store is unavailable"));
      }
    }
    return refusal;
  }

  @Override
  public Future<?> send(HttpServerResponse response) {
    int status = problem.status();
    if (status == 401) {
      response.putHeader("WWW-Authenticate", "Bearer");
    }
    if (status == 429 || status == 503) {
      response.putHeader(HttpHeaders.RETRY_AFTER, RETRY_SECONDS);
    }
    return response
        .setStatusCode(status)
        .putHeader(HttpHeaders.CONTENT_TYPE, ProblemDetails.MEDIA_TYPE)
        .end(JsonReply.render(problem, ProblemDetails::write));
  }
}
