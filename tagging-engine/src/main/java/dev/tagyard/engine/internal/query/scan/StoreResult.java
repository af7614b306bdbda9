package dev.tagyard.engine.internal.query.scan;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** The result of a read that must see everything to be exact, and so may exceed its budget. */
public sealed interface StoreResult<T> {
  /** The read finished. */
  record Complete<T>(T value) implements StoreResult<T> {}

  /** The read stopped early. The refusal is for the caller, if the index cannot answer either. */
  record OverBudget<T>(Refusal refusal) implements StoreResult<T> {}

  /** All the values, if every read was complete. */
  static <T> StoreResult<List<T>> all(List<StoreResult<T>> results) {
    List<T> values = new ArrayList<>();
    for (StoreResult<T> result : results) {
      if (result instanceof OverBudget<T> over) {
        return new OverBudget<>(over.refusal());
      }
      values.add(((Complete<T>) result).value());
    }
    return new Complete<>(values);
  }

  /** Continues a complete read with another. */
  default <R> CompletableFuture<StoreResult<R>> then(
      Function<T, CompletableFuture<StoreResult<R>>> next) {
    return this instanceof Complete<T> complete
        ? next.apply(complete.value())
        : completedFuture(new OverBudget<>(((OverBudget<T>) this).refusal()));
  }

  default <R> StoreResult<R> map(Function<T, R> mapper) {
    return this instanceof Complete<T> complete
        ? new Complete<>(mapper.apply(complete.value()))
        : new OverBudget<>(((OverBudget<T>) this).refusal());
  }

  /** The value, or else what the fallback makes of the refusal. */
  default CompletableFuture<T> orElse(Function<Refusal, CompletableFuture<T>> fallback) {
    return this instanceof Complete<T> complete
        ? completedFuture(complete.value())
        : fallback.apply(((OverBudget<T>) this).refusal());
  }

  /** The value, for a question that has no other way to an answer. */
  default CompletableFuture<T> orRefuse() {
    return orElse(CompletableFuture::failedFuture);
  }
}
