package dev.tagyard.dynamodb;

import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.tagyard.domain.Text;
import dev.tagyard.dynamodb.internal.ItemSize;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.BatchGetItemRequest;
import software.amazon.awssdk.services.dynamodb.model.BatchWriteItemRequest;
import software.amazon.awssdk.services.dynamodb.model.CreateTableRequest;
import software.amazon.awssdk.services.dynamodb.model.DescribeTableRequest;
import software.amazon.awssdk.services.dynamodb.model.DynamoDbRequest;
import software.amazon.awssdk.services.dynamodb.model.GetItemRequest;
import software.amazon.awssdk.services.dynamodb.model.KeysAndAttributes;
import software.amazon.awssdk.services.dynamodb.model.QueryRequest;
import software.amazon.awssdk.services.dynamodb.model.TransactGetItemsRequest;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItem;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItemsRequest;
import software.amazon.awssdk.services.dynamodb.model.WriteRequest;

/**
 * Refuses what DynamoDB would refuse and moto does not, and what the adapter promises never to ask.
 * It keeps each refusal, so that a test fails even if the store swallowed the error.
 */
final class LimitGuard implements Layer {
  private static final int ITEM_BYTES = 400 * 1024;
  private static final int TRANSACTION_BYTES = 4 * 1024 * 1024;

  private final List<String> violations = new CopyOnWriteArrayList<>();

  List<String> violations() {
    return violations;
  }

  @Override
  public CompletableFuture<?> handle(DynamoDbRequest request, Next next) {
    try {
      check(request);
    } catch (IllegalArgumentException violation) {
      violations.add(Layer.operationOf(request) + ": " + violation.getMessage());
      return failedFuture(Faults.error("ValidationException", violation.getMessage()));
    }
    return next.send(request);
  }

  private static void check(DynamoDbRequest request) {
    if (request instanceof TransactWriteItemsRequest write) {
      checkTransaction(write.transactItems());
    } else if (request instanceof TransactGetItemsRequest read) {
      checkItems(read.transactItems().stream().map(action -> action.get().key()).toList(), 100);
    } else if (request instanceof BatchGetItemRequest batch) {
      for (KeysAndAttributes wanted : batch.requestItems().values()) {
        requireConsistent(wanted.consistentRead());
        checkItems(wanted.keys(), 100);
      }
    } else if (request instanceof BatchWriteItemRequest batch) {
      for (List<WriteRequest> writes : batch.requestItems().values()) {
        checkItems(writes.stream().map(LimitGuard::attributesOf).toList(), 25);
      }
    } else if (request instanceof GetItemRequest get) {
      requireConsistent(get.consistentRead());
      checkItems(List.of(get.key()), 1);
    } else if (request instanceof QueryRequest query) {
      checkQuery(query);
    } else {
      require(
          request instanceof DescribeTableRequest || request instanceof CreateTableRequest,
          "the documented IAM policy does not allow it");
    }
  }

  private static void checkTransaction(List<TransactWriteItem> actions) {
    var items = actions.stream().map(Layer::attributesOf).toList();
    checkItems(items, 100);
    require(items.stream().mapToInt(ItemSize::of).sum() <= TRANSACTION_BYTES, "over 4 MB");
  }

  private static void checkQuery(QueryRequest query) {
    requireConsistent(query.consistentRead());
    require(query.indexName() == null, "it reads an index");
    Map<String, AttributeValue> values = query.expressionAttributeValues();
    values.forEach((name, value) -> checkKeyPart(value.s(), name.equals(":pk") ? 2048 : 1024));
    if (values.containsKey(":low") && values.containsKey(":high")) {
      require(Text.compare(values.get(":low").s(), values.get(":high").s()) <= 0, "its ends cross");
    }
  }

  private static void checkItems(List<Map<String, AttributeValue>> items, int most) {
    require(!items.isEmpty() && items.size() <= most, "not 1 to " + most + " items");
    require(items.stream().map(ItemKey::of).distinct().count() == items.size(), "one item twice");
    for (Map<String, AttributeValue> item : items) {
      checkKeyPart(ItemKey.of(item).partition(), 2048);
      checkKeyPart(ItemKey.of(item).sort(), 1024);
      require(ItemSize.of(item) <= ITEM_BYTES, "an item over 400 KB");
    }
  }

  private static void checkKeyPart(String part, int most) {
    require(
        !part.isEmpty() && Text.utf8Length(part) <= most, "a key not of 1 to " + most + " bytes");
  }

  private static Map<String, AttributeValue> attributesOf(WriteRequest write) {
    return write.putRequest() != null ? write.putRequest().item() : write.deleteRequest().key();
  }

  private static void requireConsistent(@Nullable Boolean consistent) {
    require(Objects.equals(consistent, true), "an inconsistent read");
  }

  private static void require(boolean holds, String violation) {
    if (!holds) {
      throw new IllegalArgumentException(violation);
    }
  }
}
