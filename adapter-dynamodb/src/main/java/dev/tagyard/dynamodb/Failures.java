package dev.tagyard.dynamodb;

import static java.util.Objects.requireNonNullElse;

import dev.tagyard.port.StoreException;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.exception.AwsServiceException;

/** Turns a failed request into one line that names the cause and no secret. */
final class Failures {
  /** Their own messages can repeat the signed request, with its session token. */
  private static final Set<String> CREDENTIAL_ERRORS =
      Set.of(
          "UnrecognizedClientException",
          "InvalidSignatureException",
          "IncompleteSignatureException",
          "MissingAuthenticationTokenException",
          "ExpiredTokenException");

  private Failures() {}

  /** A request that changed nothing. A slow connection has a {@link TimeoutException} as cause. */
  static StoreException of(String store, Throwable failure) {
    String message = store + " " + problem(failure);
    return FailureKind.isConnectTimeout(failure)
        ? new StoreException(message, new TimeoutException("no connection was made in time"))
        : new StoreException(message);
  }

  /** A write that may have taken effect, as {@link #isInDoubt} then tells. */
  static StoreException inDoubt(String store, Throwable failure) {
    return new StoreException(store + " " + problem(failure), new InDoubt());
  }

  static boolean isInDoubt(Throwable failure) {
    return Futures.unwrap(failure).getCause() instanceof InDoubt;
  }

  private static String problem(Throwable failure) {
    if (failure instanceof TimeoutException) {
      return "did not answer in time";
    }
    Optional<Throwable> unsigned = FailureKind.missingCredentials(failure);
    if (unsigned.isPresent()) {
      return firstLine(unsigned.get().getMessage());
    }
    if (FailureKind.gotNoConnection(failure)) {
      return "cannot be reached: no connection could be made in time";
    }
    if (!(failure instanceof AwsServiceException answer) || answer.awsErrorDetails() == null) {
      return "cannot be reached: " + firstLine(failure.getMessage());
    }
    String code =
        requireNonNullElse(answer.awsErrorDetails().errorCode(), "HTTP " + answer.statusCode());
    if (CREDENTIAL_ERRORS.contains(code)) {
      return "refused the AWS credentials (" + code + "); check them, the region and the clock";
    }
    return (FailureKind.of(failure) == FailureKind.BUSY ? "is too busy (" : "refused a request (")
        + code
        + "): "
        + firstLine(answer.awsErrorDetails().errorMessage());
  }

  private static String firstLine(@Nullable String message) {
    return requireNonNullElse(message, "").lines().findFirst().orElse("no reason was given");
  }

  private static final class InDoubt extends RuntimeException {
    private static final long serialVersionUID = 1;

    InDoubt() {
      super("the write may have taken effect");
    }
  }
}
