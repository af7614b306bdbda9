package dev.tagyard.postgres;

import static java.util.Objects.requireNonNullElse;

import dev.tagyard.port.StoreException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeoutException;

/** A statement on its way to the server, and what its failure means. */
final class Call {
  private final Address address;
  private final Statement statement;
  private final long madeAt = System.nanoTime();
  private final CompletableFuture<List<Row>> reply = new CompletableFuture<>();

  Call(Address address, Statement statement) {
    this.address = address;
    this.statement = statement;
  }

  /** Whether a call that failed with this is sure to have changed nothing. */
  static boolean hadNoEffect(Throwable failure) {
    Throwable cause = unwrap(failure).getCause();
    return cause instanceof NeverSent || (cause instanceof ServerError error && error.rolledBack());
  }

  /** Whether the server rolled a call back because of a concurrent transaction. */
  static boolean lostRace(Throwable failure) {
    return unwrap(failure).getCause() instanceof ServerError error && error.lostRace();
  }

  /** A call's own failure, from that of a later stage. */
  static Throwable unwrap(Throwable failure) {
    return failure instanceof CompletionException
        ? requireNonNullElse(failure.getCause(), failure)
        : failure;
  }

  static Throwable withoutNeverSent(Throwable failure) {
    return failure instanceof NeverSent ? requireNonNullElse(failure.getCause(), failure) : failure;
  }

  static String reason(Throwable failure) {
    return failure instanceof UnknownHostException
        ? "its host name does not resolve"
        : requireNonNullElse(failure.getMessage(), failure.getClass().getSimpleName());
  }

  static Exception noAnswer() {
    return new TimeoutException("the server did not answer in time");
  }

  Statement statement() {
    return statement;
  }

  CompletableFuture<List<Row>> reply() {
    return reply;
  }

  boolean isOlderThan(Duration age) {
    return System.nanoTime() - madeAt > age.toNanos();
  }

  void failUnsent(Throwable cause) {
    fail(new NeverSent(cause));
  }

  void fail(Throwable cause) {
    String reason = reason(withoutNeverSent(cause)).replaceAll("\\s+", " ");
    reply.completeExceptionally(new StoreException("cannot use " + address + ": " + reason, cause));
  }
}
