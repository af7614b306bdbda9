package dev.tagyard.client;

import dev.tagyard.api.json.Fields;
import dev.tagyard.api.rest.ProblemDetails;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import java.net.ConnectException;
import java.net.http.HttpConnectTimeoutException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLHandshakeException;

/**
 * Turns what can go wrong with a request into a refusal, whose code says whether a write may have
 * been made.
 */
final class Failures {
  private Failures() {}

  /** Whether the call may succeed later. Its key makes even a write in doubt safe to repeat. */
  static boolean isRetryable(Throwable failure) {
    return unwrap(failure) instanceof Refusal refusal && refusal.code().isTransient();
  }

  static boolean isInDoubt(Throwable failure) {
    return unwrap(failure) instanceof Refusal refusal && refusal.code() == Code.OUTCOME_UNKNOWN;
  }

  /** For the failure of a repeat, which says nothing of an earlier attempt that may yet land. */
  static Refusal afterDoubt(Throwable failure) {
    return unwrap(failure) instanceof Refusal refusal && isInDoubt(refusal)
        ? refusal
        : Code.OUTCOME_UNKNOWN
            .refusal(
                "an earlier attempt may have made the write; its repeat failed with: %s",
                String.valueOf(failure.getMessage()))
            .causedBy(failure);
  }

  /** For a reply whose status is not 2xx. It may be a proxy's, with no problem in its body. */
  static Refusal ofReply(Request request, int status, String body) {
    Refusal refusal;
    try {
      refusal = ProblemDetails.read(Fields.stored("the reply", body)).toRefusal();
    } catch (Refusal notAProblem) {
      Code code =
          switch (status) {
            case 401 -> Code.UNAUTHENTICATED;
            case 403 -> Code.FORBIDDEN;
            case 413 -> Code.TOO_LARGE;
            case 429 -> Code.OVERLOADED;
            default -> status < 500 ? Code.INVALID_REQUEST : Code.OUTCOME_UNKNOWN;
          };
      refusal =
          code.refusal(
              "the reply has the status %d and is not Tagyard's; check the URL and any proxy",
              status);
    }
    return refusal.code() == Code.OUTCOME_UNKNOWN && request.isReadOnly()
        ? new Refusal(Code.STORE_UNAVAILABLE, refusal.detail())
        : refusal;
  }

  /** For a request that got no reply that could be read. */
  static Refusal ofExchange(Request request, Throwable failure) {
    Throwable cause = unwrap(failure);
    if (cause instanceof ConnectException
        || cause instanceof HttpConnectTimeoutException
        || cause instanceof SSLHandshakeException) {
      return Code.STORE_UNAVAILABLE
          .refusal(
              "the server cannot be reached (%s); nothing was written, so try again shortly", cause)
          .causedBy(cause);
    }
    String what =
        cause instanceof TimeoutException
            ? "the server did not answer in time"
            : "the server's reply could not be read (" + cause + ")";
    return (request.isReadOnly()
            ? Code.STORE_UNAVAILABLE.refusal("%s; try again shortly", what)
            : Code.OUTCOME_UNKNOWN.refusal("%s; the write may have been made", what))
        .causedBy(cause);
  }

  static Throwable unwrap(Throwable failure) {
    return failure instanceof CompletionException && failure.getCause() != null
        ? failure.getCause()
        : failure;
  }
}
