package dev.tagyard.sqlite;

import static java.util.Objects.requireNonNullElse;

import dev.tagyard.port.StoreException;
import java.nio.file.AccessDeniedException;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;

/** Puts SQLite's errors into words. */
final class Failures {
  private static final int PRIMARY_CODE = 0xff;
  private static final String NOT_WRITABLE =
      "this user must be able to write to it and to its folder";

  private Failures() {}

  static StoreException of(String what, Throwable cause) {
    return new StoreException(what + ": " + reason(cause), cause);
  }

  /** The error's code, without the detail of an extended one. */
  static SQLiteErrorCode codeOf(Throwable error) {
    return error instanceof SQLiteException sqlite
        ? SQLiteErrorCode.getErrorCode(sqlite.getResultCode().code & PRIMARY_CODE)
        : SQLiteErrorCode.UNKNOWN_ERROR;
  }

  private static String reason(Throwable cause) {
    if (cause instanceof AccessDeniedException) {
      return NOT_WRITABLE;
    }
    return switch (codeOf(cause)) {
      case SQLITE_BUSY -> "another process has kept it locked";
      case SQLITE_FULL -> "the disk is full";
      case SQLITE_NOTADB -> "it is not an SQLite database";
      case SQLITE_CORRUPT -> "it is damaged; restore it from a backup";
      case SQLITE_CANTOPEN, SQLITE_READONLY, SQLITE_PERM -> NOT_WRITABLE;
      default -> requireNonNullElse(cause.getMessage(), cause.toString()).replaceAll("\\s+", " ");
    };
  }

  /** Marks a failure of {@code COMMIT} itself, after which the write may be on disk. */
  static final class InDoubt extends Exception {
    private static final long serialVersionUID = 1;

    InDoubt(Throwable cause) {
      super(reason(cause), cause);
    }
  }
}
