package dev.tagyard.app.http;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.Words;
import dev.tagyard.port.StoreException;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.vertx.core.Future;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.OptionalInt;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicReference;

/**
 * An error as RFC 9457 describes it.
 *
 * @param position where a query or a condition goes wrong
 */
public record Problem(int status, String code, String detail, OptionalInt position)
    implements Reply {
  private static final System.Logger LOG = System.getLogger(Problem.class.getName());
  private static final String RETRY_SECONDS = "1";
  private static final AtomicReference<String> LAST_STORE_ERROR = new AtomicReference<>("");

  /** What a caller is told of a failure. One that is the server's own fault is logged instead. */
  public static Problem of(Throwable failure) {
    Throwable cause = failure;
    while (cause instanceof CompletionException && cause.getCause() != null) {
      cause = cause.getCause();
    }
    if (cause instanceof Refusal refusal) {
      return new Problem(
          statusOf(refusal.code()),
          Words.of(refusal.code()),
          withoutStore(refusal),
          refusal.position());
    }
    if (cause instanceof StoreException) {
      return of(
          Code.STORE_UNAVAILABLE.refusal("%s", String.valueOf(cause.getMessage())).causedBy(cause));
    }
    LOG.log(Level.ERROR, "a call failed unexpectedly", cause);
    return new Problem(
        500, "internal-error", "the server failed; its log has the cause", OptionalInt.empty());
  }

  public static void write(JsonGenerator json, Problem problem) throws IOException {
    json.writeStartObject();
    json.writeStringField("title", HttpResponseStatus.valueOf(problem.status).reasonPhrase());
    json.writeNumberField("status", problem.status);
    json.writeStringField("code", problem.code);
    json.writeStringField("detail", problem.detail);
    if (problem.position.isPresent()) {
      json.writeNumberField("position", problem.position.getAsInt());
    }
    json.writeEndObject();
  }

  @Override
  public Future<?> send(HttpServerResponse response) {
    if (status == 401) {
      response.putHeader("WWW-Authenticate", "Bearer");
    }
    if (status == 429 || status == 503) {
      response.putHeader(HttpHeaders.RETRY_AFTER, RETRY_SECONDS);
    }
    return response
        .setStatusCode(status)
        .putHeader(HttpHeaders.CONTENT_TYPE, "application/problem+json")
        .end(JsonReply.render(this, Problem::write));
  }

  /**
   * A store's error names its URL, host or path. That goes to the log, once while it stays the
   * same, and the caller gets the rest of the detail.
   */
  private static String withoutStore(Refusal refusal) {
    for (Throwable cause = refusal.getCause(); cause != null; cause = cause.getCause()) {
      if (cause instanceof StoreException) {
        String why = String.valueOf(cause.getMessage());
        if (!why.equals(LAST_STORE_ERROR.getAndSet(why))) {
          LOG.log(Level.WARNING, why);
        }
        return refusal.detail().replace(why, "the store is unavailable");
      }
    }
    return refusal.detail();
  }

  private static int statusOf(Code code) {
    return switch (code) {
      case INVALID_REQUEST, INVALID_QUERY, INVALID_CURSOR -> 400;
      case UNAUTHENTICATED -> 401;
      case FORBIDDEN -> 403;
      case NOT_FOUND -> 404;
      case METHOD_NOT_ALLOWED -> 405;
      case NAME_TAKEN, TAG_IN_USE -> 409;
      case CURSOR_EXPIRED -> 410;
      case PRECONDITION_FAILED -> 412;
      case TOO_LARGE -> 413;
      case UNSUPPORTED_MEDIA_TYPE -> 415;
      case UNKNOWN_TAG,
          TAG_ARCHIVED,
          CUSTOM_TAGS_DISABLED,
          ENTITY_TYPE_NOT_ALLOWED,
          INVALID_SCHEDULE,
          GROUP_CONFLICT,
          LIMIT_EXCEEDED,
          INVALID_MERGE,
          INVALID_RULE,
          INVALID_WEBHOOK ->
          422;
      case OVERLOADED -> 429;
      case STORE_UNAVAILABLE, OUTCOME_UNKNOWN -> 503;
    };
  }
}
