package dev.tagyard.engine.internal.support.async;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Helpers for futures. The loops do not grow the stack, and retain no earlier step. */
public final class Futures {
  private Futures() {}

  /** The call's future, or a failed one if the call throws. */
  public static <T> CompletableFuture<T> started(Supplier<CompletableFuture<T>> call) {
    try {
      return call.get();
    } catch (RuntimeException e) {
      return CompletableFuture.failedFuture(e);
    }
  }

  /** Runs {@code step} until it answers true. */
  public static CompletableFuture<Void> until(Supplier<CompletableFuture<Boolean>> step) {
    return Futures.<Boolean>iterate(false, done -> done, unused -> step.get())
        .thenAccept(unused -> {});
  }

  /** Runs {@code step} until it gives a value. */
  public static <T> CompletableFuture<T> untilPresent(
      Supplier<CompletableFuture<Optional<T>>> step) {
    return iterate(Optional.<T>empty(), Optional::isPresent, unused -> step.get())
        .thenApply(Optional::orElseThrow);
  }

  /** Steps from {@code first} to the first value that is {@code last}. */
  public static <T> CompletableFuture<T> iterate(
      T first, Predicate<T> last, Function<T, CompletableFuture<T>> step) {
    var result = new CompletableFuture<T>();
    advance(first, last, step, result);
    return result;
  }

  /** Runs {@code step} on each item, one after another. */
  public static <T> CompletableFuture<Void> forEach(
      List<T> items, Function<T, CompletableFuture<?>> step) {
    return iterate(
            0, i -> i == items.size(), i -> step.apply(items.get(i)).thenApply(done -> i + 1))
        .thenAccept(unused -> {});
  }

  /** The values of all the futures, in order, once all have completed. */
  public static <T> CompletableFuture<List<T>> all(List<CompletableFuture<T>> futures) {
    return CompletableFuture.allOf(futures.toArray(CompletableFuture<?>[]::new))
        .thenApply(unused -> futures.stream().map(CompletableFuture::join).toList());
  }

  private static <T> void advance(
      T from,
      Predicate<T> last,
      Function<T, CompletableFuture<T>> step,
      CompletableFuture<T> result) {
    try {
      T value = from;
      while (!last.test(value)) {
        CompletableFuture<T> next = step.apply(value);
        if (!next.isDone()) {
          next.whenComplete(
              (later, failure) -> {
                if (failure == null) {
                  advance(later, last, step, result);
                } else {
                  result.completeExceptionally(failure);
                }
              });
          return;
        }
        value = next.join();
      }
      result.complete(value);
    } catch (RuntimeException | Error e) {
      result.completeExceptionally(e);
    }
  }
}
