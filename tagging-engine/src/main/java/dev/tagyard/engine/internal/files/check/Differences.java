package dev.tagyard.engine.internal.files.check;

import dev.tagyard.engine.file.TenantCheck;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The first differences that a check has found, each once. */
final class Differences {
  private final Set<String> found = new LinkedHashSet<>();

  @SuppressWarnings("AnnotateFormatMethod") // The engine does not depend on the annotation.
  void add(String format, Object... values) {
    if (!isFull()) {
      found.add(String.format(Locale.ROOT, format, values));
    }
  }

  boolean isFull() {
    return found.size() >= TenantCheck.MAX_DIFFERENCES;
  }

  List<String> list() {
    return List.copyOf(found);
  }
}
