package dev.tagyard.faults;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** A run's threads. The first task to fail ends every wait, so that a broken run does not hang. */
final class Crew implements AutoCloseable {
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final CompletableFuture<Void> failure = new CompletableFuture<>();

  CompletableFuture<Void> start(Runnable task) {
    return CompletableFuture.runAsync(task, threads)
        .whenComplete(
            (unused, thrown) -> {
              if (thrown != null) {
                failure.completeExceptionally(thrown);
              }
            });
  }

  void finish(List<CompletableFuture<Void>> tasks) {
    CompletableFuture.anyOf(
            CompletableFuture.allOf(tasks.toArray(CompletableFuture<?>[]::new)), failure)
        .join();
  }

  /** Does them all at once, and waits. */
  <T> void forEach(List<T> items, Consumer<T> action) {
    finish(items.stream().map(item -> start(() -> action.accept(item))).toList());
  }

  void rethrowFailure() {
    failure.getNow(null);
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }
}
