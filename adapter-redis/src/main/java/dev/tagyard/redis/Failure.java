package dev.tagyard.redis;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.vertx.redis.client.Response;
import java.net.UnknownHostException;
import java.util.Set;
import javax.net.ssl.SSLException;

/** Why a request has no reply, and whether the server may have run it all the same. */
final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1;

  static final String CLOSED = "the connection was closed";

  /** Starts the reason of every timeout. */
  static final String SILENT = "it did not answer";

  private static final String NOT_SENT = "NOT_SENT";
  private static final String LOST = "LOST";
  private static final String FAILED_IN_SCRIPT = "FAILED_IN_SCRIPT";

  /** What a server answers instead of running a request. REFUSED comes from our scripts. */
  private static final Set<String> NOT_RUN =
      Set.of(
          NOT_SENT,
          "ASK",
          "BUSY",
          "CLUSTERDOWN",
          "LOADING",
          "MASTERDOWN",
          "MISCONF",
          "MOVED",
          "NOAUTH",
          "NOPERM",
          "NOREPLICAS",
          "NOSCRIPT",
          "OOM",
          "READONLY",
          "REFUSED",
          "TRYAGAIN");

  private final String code;

  /** It keeps no cause: a server's error can quote the request, and so the password. */
  private Failure(String code, String reason) {
    super(reason, null, false, false);
    this.code = code;
  }

  static Failure notSent(String reason) {
    return new Failure(NOT_SENT, reason);
  }

  static Failure lost(String reason) {
    return new Failure(LOST, reason);
  }

  /** The failure of a request that was sent. */
  static Failure of(Throwable error) {
    if (error instanceof Failure failure) {
      return failure;
    }
    String reason = describe(error);
    if (reason.equals("CONNECTION_CLOSED")) {
      return lost(CLOSED);
    }
    if (!(error instanceof Response)) {
      return lost(reason);
    }
    return new Failure(
        reason.contains("@user_script") ? FAILED_IN_SCRIPT : reason.split(" ", 2)[0], reason);
  }

  /** One line about an error of the client or the server. */
  static String describe(Throwable error) {
    String message = requireNonNullElse(error.getMessage(), error.getClass().getSimpleName());
    if (message.startsWith("NOAUTH")) {
      return "NOAUTH it needs a password; write the URL as redis://:password@host";
    }
    String line =
        message.lines().findFirst().orElse("").replaceFirst(", with args beginning.*", "");
    if (error instanceof SSLException && error.getCause() != null) {
      return "TLS failed: " + describe(error.getCause());
    }
    return error instanceof UnknownHostException ? "the host is unknown: " + line : line;
  }

  /** Whether an error of any call proves that it changed nothing, and never will. */
  static boolean provesNotRun(Throwable error) {
    for (Throwable cause = error; cause != null; cause = cause.getCause()) {
      if (cause instanceof Failure failure) {
        return NOT_RUN.contains(failure.code);
      }
    }
    return false;
  }

  /** Whether an error is a timeout. */
  static boolean isSilence(Throwable error) {
    return error instanceof Failure failure && failure.reason().startsWith(SILENT);
  }

  /** Whether the server answered with this error code. */
  boolean is(String errorCode) {
    return code.equals(errorCode);
  }

  /** Whether the server could not be reached, or went away. */
  boolean isOutage() {
    return is(NOT_SENT) || is(LOST);
  }

  String reason() {
    return requireNonNull(getMessage());
  }
}
