package dev.tagyard.app.config;

import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.Shape;
import dev.tagyard.domain.Code;
import org.jspecify.annotations.Nullable;

/**
 * The section {@code questions}. A null leaves the engine's default.
 *
 * @param workBudget the keys and records that one question may read from the store
 * @param indexBytes the heap that the indexes of all tenants may hold
 */
public record QuestionSettings(@Nullable Long workBudget, @Nullable Long indexBytes) {
  private static final long MIB = 1024 * 1024;

  private static final Shape<Long> MEBIBYTES =
      (path, value) -> {
        int size = Shape.INT.read(path, value);
        long max = Runtime.getRuntime().maxMemory() / 2 / MIB;
        if (size < 0 || size > max) {
          throw Code.INVALID_REQUEST.refusal(
              "%s cannot be %d; use 0 to %d, which is no more than half of the heap",
              path, size, max);
        }
        return size * MIB;
      };

  static QuestionSettings read(Fields keys) {
    keys.only("workBudget", "indexMiB");
    Long budget = keys.field("workBudget", Shape.LONG).value();
    if (budget != null && budget < 1) {
      throw Code.INVALID_REQUEST.refusal(
          "questions.workBudget cannot be %d; use 1 or more", budget);
    }
    return new QuestionSettings(budget, keys.field("indexMiB", MEBIBYTES).value());
  }
}
