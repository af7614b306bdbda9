package dev.tagyard.postgres;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * SQL and its parameters. With none, it may be a script, which runs as one transaction.
 *
 * @param extraTime how much longer than a small statement it may take
 */
record Statement(String sql, List<@Nullable Object> parameters, Duration extraTime) {
  private static final long MAX_ALLOWED_MILLIS = 100_000;

  static Statement of(String sql, @Nullable Object... parameters) {
    return new Statement(sql, Arrays.asList(parameters), Duration.ZERO);
  }

  /** Allows a millisecond for each row, many times what one takes. */
  Statement touching(long rows) {
    return allowing(Duration.ofMillis(Math.min(rows, MAX_ALLOWED_MILLIS)));
  }

  Statement allowing(Duration time) {
    return new Statement(sql, parameters, time);
  }
}
