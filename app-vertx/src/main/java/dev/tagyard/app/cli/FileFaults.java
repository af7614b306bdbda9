package dev.tagyard.app.cli;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;

/** Says what went wrong with a file, without the name of a Java class. */
final class FileFaults {
  private FileFaults() {}

  static Refusal explain(String doing, IOException fault) {
    String why = String.valueOf(fault.getMessage());
    if (fault instanceof NoSuchFileException) {
      why += " does not exist";
    } else if (fault instanceof AccessDeniedException) {
      why += " is not accessible to this user";
    }
    return Code.INVALID_REQUEST.refusal("cannot %s: %s", doing, why).causedBy(fault);
  }
}
