package dev.tagyard.postgres;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * One line to the server. It is used, and completes its futures, on its driver's thread. It fails a
 * statement with {@link ServerError} or {@link NeverSent} where one of those is true.
 */
interface Session {
  CompletableFuture<?> opened();

  /** Whether the process that ran a statement is the one that the session was opened with. */
  boolean isServedBy(int processId);

  CompletableFuture<List<Row>> execute(Statement statement);

  /** Hands the payload of each notification to {@code listener}. */
  void onNotification(Consumer<String> listener);

  void onLoss(Consumer<Throwable> listener);

  /** Keeps to one connection until the session ends, as a transaction must. */
  default void pin() {}

  /** Ends the session, even while it opens, without waiting for the server. */
  CompletableFuture<?> abort();
}
