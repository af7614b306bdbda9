package dev.tagyard.postgres;

import static java.util.Objects.requireNonNullElse;

import java.io.EOFException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.sql.SQLException;
import javax.net.ssl.SSLException;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Finds the cause under pgjdbc's and a pool's wrappers. */
final class JdbcFailures {
  private JdbcFailures() {}

  static Throwable explain(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      ServerErrorMessage report =
          cause instanceof PSQLException error ? error.getServerErrorMessage() : null;
      if (report != null) {
        return new ServerError(
            requireNonNullElse(report.getMessage(), "the server gave no reason"),
            requireNonNullElse(report.getSQLState(), ""),
            requireNonNullElse(report.getSeverity(), ""),
            failure);
      }
      if (cause instanceof UnknownHostException || cause instanceof ConnectException) {
        return cause;
      }
      if (cause instanceof SocketTimeoutException) {
        return Call.noAnswer().initCause(failure);
      }
      if (cause instanceof SSLException || isWrongHost(cause)) {
        return new IOException(Tls.FAILED, failure);
      }
      if (cause instanceof EOFException || cause instanceof SocketException) {
        return new IOException("the connection was lost", failure);
      }
    }
    // Another driver, or pgjdbc in another class loader, still gives the state.
    return failure instanceof SQLException error && error.getSQLState() != null
        ? new ServerError(Call.reason(error), error.getSQLState(), "", error)
        : failure;
  }

  private static boolean isWrongHost(Throwable failure) {
    return Call.reason(failure).contains("PgjdbcHostnameVerifier");
  }
}
