package dev.tagyard.dynamodb;

import dev.tagyard.port.StoreException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** Helpers for sequencing, pausing and awaiting requests. */
final class Futures {
  private static final long LONGEST_BACKOFF_MILLIS = 200;

  private Futures() {}

  static CompletableFuture<Void> done() {
    return CompletableFuture.allOf();
  }

  static CompletableFuture<Void> pause(long millis) {
    // The timer's own thread only starts the next request, which does not block.
    return CompletableFuture.runAsync(
        () -> {}, CompletableFuture.delayedExecutor(millis, TimeUnit.MILLISECONDS, Runnable::run));
  }

  /** A random pause, which grows with the number of attempts that have failed. */
  static CompletableFuture<Void> backOff(int attempts) {
    long longest = Math.min(LONGEST_BACKOFF_MILLIS, 4L << Math.min(attempts, Byte.SIZE));
    return pause(ThreadLocalRandom.current().nextLong(longest + 1));
  }

  /** Starts each task once the one before it has finished. */
  static <T> CompletableFuture<Void> inTurn(
      List<T> inputs, Function<T, CompletableFuture<?>> task) {
    CompletableFuture<Void> all = done();
    for (T input : inputs) {
      all = all.thenCompose(previous -> task.apply(input).thenRun(() -> {}));
    }
    return all;
  }

  /** Runs a task for each input, {@code width} at a time. */
  static <T> CompletableFuture<Void> inRounds(
      List<T> inputs, int width, Function<T, CompletableFuture<?>> task) {
    return inTurn(
        chunks(inputs, width),
        round ->
            CompletableFuture.allOf(round.stream().map(task).toArray(CompletableFuture<?>[]::new)));
  }

  static <T> List<List<T>> chunks(List<T> items, int size) {
    List<List<T>> chunks = new ArrayList<>();
    for (int start = 0; start < items.size(); start += size) {
      chunks.add(items.subList(start, Math.min(items.size(), start + size)));
    }
    return chunks;
  }

  static Throwable unwrap(Throwable failure) {
    Throwable cause = failure.getCause();
    return failure instanceof CompletionException && cause != null ? unwrap(cause) : failure;
  }

  /** Waits, and throws a {@link StoreException} as it is. */
  static <T> T await(CompletableFuture<T> future) {
    try {
      return future.join();
    } catch (CompletionException e) {
      throw unwrap(e) instanceof StoreException cause ? cause : e;
    }
  }
}
