package dev.tagyard.app.file;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.TenantId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Runs each import or export on its own thread, within a limit for the node and a lower one for
 * each tenant.
 */
final class TransferLimiter {
  static final int MAX_TOTAL = 8;
  static final int MAX_PER_TENANT = 4;

  private final List<TenantId> running = new ArrayList<>();

  /** An import from, or an export to, a client's stream. */
  @FunctionalInterface
  interface Transfer<S, T> {
    T run(S stream) throws IOException;
  }

  /**
   * Opens the stream on the calling thread, if a slot is free. The slot is released before the
   * result completes, so a client can start its next transfer at once.
   */
  <S, T> CompletableFuture<T> run(TenantId tenant, Supplier<S> opening, Transfer<S, T> transfer) {
    acquire(tenant);
    return CompletableFuture.completedFuture(opening)
        .thenApply(Supplier::get)
        .thenApplyAsync(stream -> call(transfer, stream), TransferLimiter::start)
        .whenComplete((result, failure) -> release(tenant));
  }

  private synchronized void acquire(TenantId tenant) {
    if (running.size() >= MAX_TOTAL || Collections.frequency(running, tenant) >= MAX_PER_TENANT) {
      throw Code.OVERLOADED.refusal(
          "a node runs %d imports and exports at once, and %d for one tenant; try again shortly",
          MAX_TOTAL, MAX_PER_TENANT);
    }
    running.add(tenant);
  }

  private synchronized void release(TenantId tenant) {
    running.remove(tenant);
  }

  private static <S, T> T call(Transfer<S, T> transfer, S stream) {
    try {
      return transfer.run(stream);
    } catch (IOException e) {
      // The only streams here are the client's.
      throw Code.INVALID_REQUEST.refusal("%s", String.valueOf(e.getMessage())).causedBy(e);
    }
  }

  private static void start(Runnable work) {
    var thread = new Thread(work, "tagyard-transfer");
    thread.setDaemon(true);
    thread.start();
  }
}
