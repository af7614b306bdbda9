package dev.tagyard.dynamodb;

import static java.util.concurrent.CompletableFuture.failedFuture;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import software.amazon.awssdk.services.dynamodb.model.DynamoDbRequest;
import software.amazon.awssdk.services.dynamodb.model.TransactGetItemsRequest;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItemsRequest;

/**
 * Cancels a transactional read of an item that a write transaction holds, as DynamoDB does and moto
 * does not. Plain reads pass.
 */
final class Overlaps implements Layer {
  /** How many transactions under way hold each item. */
  private final Map<ItemKey, Integer> held = new ConcurrentHashMap<>();

  @Override
  public CompletableFuture<?> handle(DynamoDbRequest request, Next next) {
    if (request instanceof TransactWriteItemsRequest write) {
      List<ItemKey> keys = write.transactItems().stream().map(Layer::keyOf).toList();
      keys.forEach(key -> held.merge(key, 1, Integer::sum));
      return next.send(request).whenComplete((reply, failure) -> keys.forEach(this::release));
    }
    boolean overlaps =
        request instanceof TransactGetItemsRequest read
            && read.transactItems().stream()
                .anyMatch(action -> held.containsKey(ItemKey.of(action.get().key())));
    return overlaps ? failedFuture(Faults.cancellation("TransactionConflict")) : next.send(request);
  }

  private void release(ItemKey key) {
    held.computeIfPresent(key, (same, holders) -> holders == 1 ? null : holders - 1);
  }
}
