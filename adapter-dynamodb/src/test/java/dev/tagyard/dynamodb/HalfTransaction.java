package dev.tagyard.dynamodb;

import static java.util.concurrent.CompletableFuture.failedFuture;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Stream;
import software.amazon.awssdk.services.dynamodb.model.DynamoDbRequest;
import software.amazon.awssdk.services.dynamodb.model.TransactGetItemsRequest;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItem;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItemsRequest;

/**
 * Stops the next transaction halfway, as DynamoDB's can be seen: some items show their writes, and
 * the others show what they held before, and cancel any transaction that touches them.
 */
final class HalfTransaction implements Layer {
  /** Enough for a reader to try whatever it does after a cancellation. */
  private static final int CANCELLED_AT_ONCE = 3;

  private final Predicate<ItemKey> early;
  private final AtomicInteger cancelled = new AtomicInteger();
  private final AtomicBoolean struck = new AtomicBoolean();
  private final CompletableFuture<Void> halfway = new CompletableFuture<>();
  private final CompletableFuture<Void> waitedFor = new CompletableFuture<>();
  private final CompletableFuture<Void> released = new CompletableFuture<>();
  private final CompletableFuture<Void> landed = new CompletableFuture<>();
  private volatile Set<ItemKey> late = Set.of();

  /** The {@code early} items show their writes at once. */
  HalfTransaction(Predicate<ItemKey> early) {
    this.early = early;
  }

  void awaitHalfway() {
    halfway.join();
  }

  /** Lets the rest land once {@code read} has run into it, or has finished without doing so. */
  <T> T finishDuring(CompletableFuture<T> read) {
    CompletableFuture.anyOf(read, waitedFor).join();
    assertThat(read).as("a read of half a transaction").isNotDone();
    released.complete(null);
    return read.join();
  }

  @Override
  public CompletableFuture<?> handle(DynamoDbRequest request, Next next) {
    if (request instanceof TransactWriteItemsRequest write && struck.compareAndSet(false, true)) {
      Map<Boolean, List<TransactWriteItem>> halves =
          write.transactItems().stream()
              .collect(partitioningBy(action -> early.test(Layer.keyOf(action))));
      late = halves.get(false).stream().map(Layer::keyOf).collect(toSet());
      return next.send(write.toBuilder().transactItems(halves.get(true)).build())
          .thenRun(() -> halfway.complete(null))
          .thenCompose(half -> released)
          .thenCompose(go -> next.send(write.toBuilder().transactItems(halves.get(false)).build()))
          .whenComplete((reply, failure) -> landed.complete(null));
    }
    if (!landed.isDone() && keysOf(request).anyMatch(late::contains)) {
      if (cancelled.incrementAndGet() <= CANCELLED_AT_ONCE) {
        return failedFuture(Faults.cancellation("TransactionConflict"));
      }
      waitedFor.complete(null);
      // Told late, so that a slow machine does not use up the reader's retries.
      return landed.thenCompose(all -> failedFuture(Faults.cancellation("TransactionConflict")));
    }
    return next.send(request);
  }

  private static Stream<ItemKey> keysOf(DynamoDbRequest request) {
    if (request instanceof TransactGetItemsRequest read) {
      return read.transactItems().stream().map(action -> ItemKey.of(action.get().key()));
    }
    return request instanceof TransactWriteItemsRequest write
        ? write.transactItems().stream().map(Layer::keyOf)
        : Stream.of();
  }
}
