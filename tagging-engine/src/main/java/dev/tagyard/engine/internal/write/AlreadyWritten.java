package dev.tagyard.engine.internal.write;

import dev.tagyard.engine.internal.support.async.Failures;
import java.util.List;
import java.util.Optional;

/** Ends a command whose request has succeeded before, under the same idempotency key. */
public final class AlreadyWritten extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient List<String> ids;

  AlreadyWritten(List<String> ids) {
    super(null, null, false, false);
    this.ids = ids;
  }

  /** The ids that the first write gave, if that is why a future failed. */
  public static Optional<List<String>> idsIn(Throwable failure) {
    return Failures.translate(failure) instanceof AlreadyWritten repeat
        ? Optional.of(repeat.ids)
        : Optional.empty();
  }
}
