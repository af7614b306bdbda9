package dev.tagyard.postgres;

import static java.util.Objects.requireNonNullElse;

import dev.tagyard.port.StoreException;
import io.vertx.pgclient.PgException;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** A statement on its way to the server, and what its failure means. */
final class Call {
  private static final String SERIALIZATION_FAILURE = "40001";

  private final Address address;
  private final Statement statement;
  private final long madeAt = System.nanoTime();
  private final CompletableFuture<RowSet<Row>> reply = new CompletableFuture<>();

  Call(Address address, Statement statement) {
    this.address = address;
    this.statement = statement;
  }

  /** Whether a call that failed with this is sure to have changed nothing. */
  static boolean hadNoEffect(Throwable failure) {
    Throwable cause = unwrap(failure).getCause();
    // An ERROR rolls back. A FATAL or a PANIC may come after the commit.
    return cause instanceof NeverSent
        || (cause instanceof PgException refusal && "ERROR".equals(refusal.getSeverity()));
  }

  /** Whether the server rolled a call back because of a concurrent transaction. */
  static boolean lostRace(Throwable failure) {
    return hadNoEffect(failure)
        && unwrap(failure).getCause() instanceof PgException refusal
        && SERIALIZATION_FAILURE.equals(refusal.getSqlState());
  }

  /** A call's own failure, from that of a later stage. */
  static Throwable unwrap(Throwable failure) {
    return failure instanceof CompletionException
        ? requireNonNullElse(failure.getCause(), failure)
        : failure;
  }

  Statement statement() {
    return statement;
  }

  CompletableFuture<RowSet<Row>> reply() {
    return reply;
  }

  boolean isOlderThan(Duration age) {
    return System.nanoTime() - madeAt > age.toNanos();
  }

  void failUnsent(Throwable cause) {
    reply.completeExceptionally(new StoreException(describe(cause), new NeverSent(cause)));
  }

  void failSent(Throwable cause) {
    reply.completeExceptionally(new StoreException(describe(cause), cause));
  }

  private String describe(Throwable failure) {
    return "cannot use " + address + ": " + reason(failure).replaceAll("\\s+", " ");
  }

  private static String reason(Throwable failure) {
    if (failure instanceof PgException refusal) {
      return refusal.getErrorMessage();
    }
    if (failure instanceof UnknownHostException) {
      return "its host name does not resolve";
    }
    // The driver keeps the reason to itself.
    if ("SSL handshake failed".equals(failure.getMessage())) {
      return "TLS failed; check that sslrootcert signed its certificate, and that it names this host";
    }
    return requireNonNullElse(failure.getMessage(), failure.getClass().getSimpleName());
  }

  private static final class NeverSent extends Exception {
    private static final long serialVersionUID = 1;

    NeverSent(Throwable cause) {
      super("the statement was not sent", cause, false, false);
    }
  }
}
