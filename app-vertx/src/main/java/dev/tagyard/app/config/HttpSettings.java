package dev.tagyard.app.config;

import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.Shape;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.schedule.Span;
import java.time.Duration;

/**
 * The section {@code http}.
 *
 * @param bodyTimeout how long a JSON body may take to arrive
 * @param bodyBudgetBytes the memory that all the JSON bodies being read may hold
 * @param stopTimeout how long calls under way may take to finish when the server stops
 */
public record HttpSettings(Duration bodyTimeout, long bodyBudgetBytes, Duration stopTimeout) {
  /** A duration of at least a millisecond. */
  static final Shape<Duration> DURATION =
      (path, value) -> {
        Span span = Shape.SPAN.read(path, value);
        if (span.isZero()) {
          throw Code.INVALID_REQUEST.refusal("%s cannot be %s; make it longer", path, span);
        }
        return span.length();
      };

  /** Enough for one body of the largest size. */
  private static final int MIN_BUDGET_MIB = 8;

  static HttpSettings read(Fields keys) {
    keys.only("bodyTimeout", "bodyBudgetMiB", "stopTimeout");
    int budget = keys.optional("bodyBudgetMiB", Shape.INT).orElse(32);
    if (budget < MIN_BUDGET_MIB) {
      throw Code.INVALID_REQUEST.refusal(
          "http.bodyBudgetMiB cannot be %d; use %d or more", budget, MIN_BUDGET_MIB);
    }
    return new HttpSettings(
        keys.optional("bodyTimeout", DURATION).orElse(Duration.ofSeconds(30)),
        budget * 1024L * 1024,
        keys.optional("stopTimeout", DURATION).orElse(Duration.ofSeconds(20)));
  }
}
