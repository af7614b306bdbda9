package dev.tagyard.api.rest;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.Shape;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.Words;
import java.io.IOException;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * An error as RFC 9457 describes it.
 *
 * @param position where a query or a condition goes wrong
 */
public record ProblemDetails(int status, String code, String detail, OptionalInt position) {
  public static final String MEDIA_TYPE = "application/problem+json";

  public static final ProblemDetails INTERNAL_ERROR =
      new ProblemDetails(
          500, "internal-error", "the server failed; its log has the cause", OptionalInt.empty());

  public static ProblemDetails of(Refusal refusal) {
    return new ProblemDetails(
        statusOf(refusal.code()), Words.of(refusal.code()), refusal.detail(), refusal.position());
  }

  public static void write(JsonGenerator out, ProblemDetails problem) throws IOException {
    out.writeStartObject();
    out.writeStringField("title", titleOf(problem.status));
    out.writeNumberField("status", problem.status);
    out.writeStringField("code", problem.code);
    out.writeStringField("detail", problem.detail);
    if (problem.position.isPresent()) {
      out.writeNumberField("position", problem.position.getAsInt());
    }
    out.writeEndObject();
  }

  public static ProblemDetails read(Fields problem) {
    return new ProblemDetails(
        problem.required("status", Shape.INT),
        problem.required("code", Shape.TEXT),
        problem.required("detail", Shape.TEXT),
        problem.optional("position", Shape.INT).map(OptionalInt::of).orElse(OptionalInt.empty()));
  }

  /**
   * A code that this release lacks becomes {@code invalid-request}, or {@code outcome-unknown} for
   * a server error.
   */
  public Refusal toRefusal() {
    Refusal refusal =
        Stream.of(Code.values())
            .filter(known -> Words.of(known).equals(code))
            .findFirst()
            .map(known -> new Refusal(known, detail))
            .orElseGet(
                () ->
                    (status < 500 ? Code.INVALID_REQUEST : Code.OUTCOME_UNKNOWN)
                        .refusal("%s: %s", code, detail));
    return position.isPresent() ? refusal.at(position.getAsInt()) : refusal;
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
          INVALID_PARENT,
          INVALID_RULE,
          INVALID_WEBHOOK,
          IDEMPOTENCY_KEY_REUSED ->
          422;
      case OVERLOADED -> 429;
      case STORE_UNAVAILABLE, OUTCOME_UNKNOWN -> 503;
    };
  }

  private static String titleOf(int status) {
    return switch (status) {
      case 400 -> "Bad Request";
      case 401 -> "Unauthorized";
      case 403 -> "Forbidden";
      case 404 -> "Not Found";
      case 405 -> "Method Not Allowed";
      case 409 -> "Conflict";
      case 410 -> "Gone";
      case 412 -> "Precondition Failed";
      case 413 -> "Request Entity Too Large";
      case 415 -> "Unsupported Media Type";
      case 422 -> "Unprocessable Entity";
      case 429 -> "Too Many Requests";
      case 503 -> "Service Unavailable";
      default -> "Internal Server Error";
    };
  }
}
