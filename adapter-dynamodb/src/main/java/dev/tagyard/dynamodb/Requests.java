package dev.tagyard.dynamodb;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.tagyard.port.StoreException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;
import software.amazon.awssdk.services.dynamodb.DynamoDbAsyncClient;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItemsRequest;

/**
 * Sends requests with a deadline and bounded retries. Every failure is a {@link StoreException}.
 */
final class Requests {
  private static final long DEADLINE_SECONDS = 15;

  private final DynamoDbAsyncClient client;
  private final String store;
  private volatile boolean closed;

  /** Messages start with {@code store}, such as "DynamoDB table 'tags'". */
  Requests(DynamoDbAsyncClient client, String store) {
    this.client = client;
    this.store = store;
  }

  /** Sends a request that does no harm if it arrives twice. */
  <T> CompletableFuture<T> repeatable(Function<DynamoDbAsyncClient, CompletableFuture<T>> request) {
    return attempt(request, failure -> true, 1)
        .exceptionally(
            failure -> {
              throw closed ? error("is closed") : Failures.of(store, Futures.unwrap(failure));
            });
  }

  /**
   * Sends a conditional write, and sends it again only while it has surely had no effect.
   *
   * @return false if a condition failed, and so nothing was written
   */
  CompletableFuture<Boolean> conditional(TransactWriteItemsRequest request) {
    if (closed) {
      return failedFuture(error("is closed"));
    }
    return attempt(
            dynamo -> dynamo.transactWriteItems(request),
            failure -> !FailureKind.leavesDoubt(failure),
            1)
        .thenApply(response -> true)
        .exceptionally(
            wrapped -> {
              Throwable failure = Futures.unwrap(wrapped);
              if (FailureKind.leavesDoubt(failure)) {
                throw Failures.inDoubt(store, failure);
              }
              if (FailureKind.of(failure) != FailureKind.CONDITION_FAILED) {
                throw Failures.of(store, failure);
              }
              return false;
            });
  }

  /** An error about this store. {@code problem} follows its name in a sentence. */
  StoreException error(String problem) {
    return new StoreException(store + " " + problem);
  }

  String store() {
    return store;
  }

  void close() {
    closed = true;
  }

  private <T> CompletableFuture<T> attempt(
      Function<DynamoDbAsyncClient, CompletableFuture<T>> request,
      Predicate<Throwable> mayRepeat,
      int attempt) {
    if (closed) {
      return failedFuture(error("is closed"));
    }
    return completedFuture(client)
        .thenCompose(request)
        .orTimeout(DEADLINE_SECONDS, TimeUnit.SECONDS)
        .exceptionallyCompose(
            wrapped -> {
              Throwable failure = Futures.unwrap(wrapped);
              if (attempt >= FailureKind.of(failure).attempts() || !mayRepeat.test(failure)) {
                return failedFuture(failure);
              }
              return Futures.backOff(attempt)
                  .thenCompose(paused -> attempt(request, mayRepeat, attempt + 1));
            });
  }
}
