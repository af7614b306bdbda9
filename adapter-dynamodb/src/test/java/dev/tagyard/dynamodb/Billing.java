package dev.tagyard.dynamodb;

import dev.tagyard.contract.cost.Meter;
import dev.tagyard.contract.cost.Meter.Units;
import dev.tagyard.dynamodb.internal.ItemSize;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.BatchGetItemRequest;
import software.amazon.awssdk.services.dynamodb.model.BatchGetItemResponse;
import software.amazon.awssdk.services.dynamodb.model.BatchWriteItemRequest;
import software.amazon.awssdk.services.dynamodb.model.DynamoDbRequest;
import software.amazon.awssdk.services.dynamodb.model.GetItemResponse;
import software.amazon.awssdk.services.dynamodb.model.QueryRequest;
import software.amazon.awssdk.services.dynamodb.model.QueryResponse;
import software.amazon.awssdk.services.dynamodb.model.TransactGetItemsResponse;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItemsRequest;

/**
 * Counts each request, with the capacity units of the items that it carries. A delete or an update
 * carries only a key, so it counts as an item of up to 1 KB.
 */
record Billing(Meter meter) implements Layer {
  @Override
  public CompletableFuture<?> handle(DynamoDbRequest request, Next next) {
    // A query is billed for whole items, whatever it projects.
    DynamoDbRequest whole =
        request instanceof QueryRequest query
            ? query.toBuilder().projectionExpression(null).build()
            : request;
    return meter.countBilled(
        () -> next.send(whole).thenApply(Object.class::cast),
        reply -> new Units(readUnits(request, reply), writeUnits(request)));
  }

  private static int readUnits(DynamoDbRequest request, Object reply) {
    if (reply instanceof GetItemResponse get) {
      return toRead(get.item());
    }
    if (reply instanceof QueryResponse page) {
      return ItemSize.readUnits(page.items().stream().mapToInt(ItemSize::of).sum());
    }
    if (reply instanceof TransactGetItemsResponse all) {
      return 2
          * all.responses().stream()
              .mapToInt(each -> toRead(each == null ? Map.of() : each.item()))
              .sum();
    }
    if (reply instanceof BatchGetItemResponse batch
        && request instanceof BatchGetItemRequest asked) {
      var found = batch.responses().values().stream().flatMap(List::stream).toList();
      int keys =
          asked.requestItems().values().stream().mapToInt(table -> table.keys().size()).sum();
      return found.stream().mapToInt(Billing::toRead).sum() + keys - found.size();
    }
    return 0;
  }

  private static int writeUnits(DynamoDbRequest request) {
    if (request instanceof TransactWriteItemsRequest all) {
      return 2
          * all.transactItems().stream().map(Layer::attributesOf).mapToInt(Billing::toWrite).sum();
    }
    if (request instanceof BatchWriteItemRequest batch) {
      return batch.requestItems().values().stream()
          .flatMap(List::stream)
          .mapToInt(write -> write.putRequest() == null ? 1 : toWrite(write.putRequest().item()))
          .sum();
    }
    return 0;
  }

  private static int toRead(Map<String, AttributeValue> item) {
    return ItemSize.readUnits(ItemSize.of(item));
  }

  private static int toWrite(Map<String, AttributeValue> item) {
    return ItemSize.writeUnits(ItemSize.of(item));
  }
}
