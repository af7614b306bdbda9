package dev.tagyard.app.file;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.TenantId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Gives each import or export a thread, up to a limit of which no tenant can take all. */
final class Transfers {
  static final int MAX_IN_ALL = 8;
  static final int MAX_PER_TENANT = 4;

  private final List<TenantId> running = new ArrayList<>();

  /** Work on a client's stream. */
  @FunctionalInterface
  interface Transfer<S, T> {
    T over(S stream) throws IOException;
  }

  /**
   * Opens the stream, on this thread, only if there is room. The result comes after the place has
   * been given up, so a client can go straight on.
   */
  <S, T> CompletableFuture<T> run(TenantId tenant, Supplier<S> opening, Transfer<S, T> transfer) {
    enter(tenant);
    return CompletableFuture.completedFuture(opening)
        .thenApply(Supplier::get)
        .thenApplyAsync(stream -> call(transfer, stream), Transfers::start)
        .whenComplete((result, failure) -> leave(tenant));
  }

  private synchronized void enter(TenantId tenant) {
    if (running.size() >= MAX_IN_ALL || Collections.frequency(running, tenant) >= MAX_PER_TENANT) {
      throw Code.OVERLOADED.refusal(
          "a node runs %d imports and exports at once, and %d for one tenant; try again shortly",
          MAX_IN_ALL, MAX_PER_TENANT);
    }
    running.add(tenant);
  }

  private synchronized void leave(TenantId tenant) {
    running.remove(tenant);
  }

  private static <S, T> T call(Transfer<S, T> transfer, S stream) {
    try {
      return transfer.over(stream);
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
