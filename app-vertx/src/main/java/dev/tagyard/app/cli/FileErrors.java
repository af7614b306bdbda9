package dev.tagyard.app.cli;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;

/** Describes a file error without naming a Java class. */
final class FileErrors {
  private FileErrors() {}

  static Refusal explain(String doing, IOException failure) {
    String why = String.valueOf(failure.getMessage());
    if (failure instanceof NoSuchFileException) {
      why += " does not exist";
    } else if (failure instanceof AccessDeniedException) {
      why += " is not accessible to this user";
    }
    return Code.INVALID_REQUEST.refusal("cannot %s: %s", doing, why).causedBy(failure);
  }
}
