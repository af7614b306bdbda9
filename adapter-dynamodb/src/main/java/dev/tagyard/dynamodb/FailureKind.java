package dev.tagyard.dynamodb;

import static java.util.Objects.requireNonNullElse;

import java.net.ConnectException;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.dynamodb.model.CancellationReason;
import software.amazon.awssdk.services.dynamodb.model.TransactionCanceledException;
import software.amazon.awssdk.services.dynamodb.model.TransactionConflictException;
import software.amazon.awssdk.services.dynamodb.model.TransactionInProgressException;

/** What a failed request tells of its effect, and how many attempts that is worth. */
enum FailureKind {
  /** Throttled, or cancelled by an overlapping transaction. Nothing was written. */
  BUSY(32),
  /** It never left this process. */
  UNSENT(3),
  /** A condition did not hold. Nothing was written. */
  CONDITION_FAILED(1),
  /** Invalid, or not allowed. Nothing was written. */
  REJECTED(1),
  /** There was no answer, or a fault in the service. It may have been written. */
  UNANSWERED(3);

  private static final int SERVER_FAULT = 500;
  private static final Set<String> TRANSIENT_REASONS =
      Set.of(
          "None",
          "TransactionConflict",
          "ThrottlingError",
          "ProvisionedThroughputExceeded",
          "RequestLimitExceeded");

  private final int attempts;

  FailureKind(int attempts) {
    this.attempts = attempts;
  }

  int attempts() {
    return attempts;
  }

  static FailureKind of(Throwable failure) {
    if (missingCredentials(failure).isPresent()) {
      return REJECTED;
    }
    if (failure instanceof TransactionCanceledException cancelled) {
      List<String> reasons =
          cancelled.cancellationReasons().stream().map(CancellationReason::code).toList();
      if (reasons.contains("ConditionalCheckFailed")) {
        return CONDITION_FAILED;
      }
      return TRANSIENT_REASONS.containsAll(reasons) ? BUSY : REJECTED;
    }
    if (failure instanceof AwsServiceException answer) {
      if (answer.statusCode() >= SERVER_FAULT || answer instanceof TransactionInProgressException) {
        return UNANSWERED;
      }
      boolean overlapped = answer instanceof TransactionConflictException;
      return overlapped || answer.isThrottlingException() ? BUSY : REJECTED;
    }
    boolean neverConnected =
        causes(failure)
            .anyMatch(
                cause ->
                    cause instanceof ConnectException || cause instanceof UnknownHostException);
    return neverConnected || gotNoConnection(failure) ? UNSENT : UNANSWERED;
  }

  /** The cause, if a request could not be signed. */
  static Optional<Throwable> missingCredentials(Throwable failure) {
    return causes(failure).filter(Credentials.Unavailable.class::isInstance).findFirst();
  }

  /** Whether a transaction was cancelled because another was writing one of its items. */
  static boolean isOverlap(Throwable failure) {
    return failure instanceof TransactionCanceledException cancelled
        && cancelled.cancellationReasons().stream()
            .anyMatch(reason -> "TransactionConflict".equals(reason.code()));
  }

  /** Whether it gave up waiting for a connection. Its type depends on the HTTP client. */
  static boolean isConnectTimeout(Throwable failure) {
    return gotNoConnection(failure)
        || causes(failure)
            .filter(ConnectException.class::isInstance)
            .anyMatch(cause -> String.valueOf(cause.getMessage()).contains("timed out"));
  }

  /**
   * Whether it timed out in the SDK's pool, which has no type for that. Besides being full, a pool
   * that has never connected can lose a refusal, and leave the request to wait.
   */
  static boolean gotNoConnection(Throwable failure) {
    return causes(failure)
        .filter(TimeoutException.class::isInstance)
        .anyMatch(cause -> String.valueOf(cause.getMessage()).startsWith("Acquire operation"));
  }

  /**
   * Whether a write may have taken effect. A host's client retries by itself, and then its last
   * answer says nothing about the attempts before it.
   */
  static boolean leavesDoubt(Throwable failure) {
    return of(failure) == UNANSWERED
        || (failure instanceof SdkException sdk && requireNonNullElse(sdk.numAttempts(), 1) > 1);
  }

  private static Stream<Throwable> causes(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause);
  }
}
