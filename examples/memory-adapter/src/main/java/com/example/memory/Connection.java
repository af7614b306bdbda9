package com.example.memory;

import dev.tagyard.domain.TenantId;
import dev.tagyard.port.StoreException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import java.util.function.Function;

/** One store's way to the database. Calls run on its threads, one at a time across all stores. */
final class Connection {
  private final MemoryDatabase database;
  private final ExecutorService threads = Executors.newFixedThreadPool(4);

  Connection(MemoryDatabase database) {
    this.database = database;
  }

  <T> CompletableFuture<T> call(Function<MemoryDatabase, T> work) {
    try {
      return CompletableFuture.supplyAsync(
          () -> {
            synchronized (database) {
              return work.apply(database);
            }
          },
          threads);
    } catch (RejectedExecutionException e) {
      return CompletableFuture.failedFuture(new StoreException("the store is closed", e));
    }
  }

  CompletableFuture<Void> run(Consumer<MemoryDatabase> work) {
    return call(
        locked -> {
          work.accept(locked);
          return null;
        });
  }

  <T> CompletableFuture<T> read(TenantId tenant, Function<TenantData, T> work) {
    return call(locked -> work.apply(locked.read(tenant)));
  }

  boolean isClosed() {
    return threads.isShutdown();
  }

  void close() {
    threads.shutdown();
  }
}
