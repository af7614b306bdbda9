package dev.tagyard.dynamodb;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.domain.Order;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import software.amazon.awssdk.services.dynamodb.model.BatchGetItemRequest;
import software.amazon.awssdk.services.dynamodb.model.BatchWriteItemRequest;
import software.amazon.awssdk.services.dynamodb.model.DynamoDbRequest;
import software.amazon.awssdk.services.dynamodb.model.GetItemRequest;
import software.amazon.awssdk.services.dynamodb.model.KeysAndAttributes;
import software.amazon.awssdk.services.dynamodb.model.QueryRequest;
import software.amazon.awssdk.services.dynamodb.model.ScanRequest;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItemsRequest;
import software.amazon.awssdk.services.dynamodb.model.WriteRequest;

class LimitGuardTest {
  private static final Item ITEM = Item.at(new ItemKey("p", "s"));

  @ParameterizedTest
  @MethodSource
  void refusesAndRemembers(DynamoDbRequest request, String violation) {
    var guard = new LimitGuard();

    assertThat(guard.handle(request, passed -> Futures.done())).isCompletedExceptionally();

    assertThat(guard.violations()).singleElement().asString().contains(violation);
  }

  static Stream<Arguments> refusesAndRemembers() {
    var keys = items(101, 0).map(item -> item.key().attributes()).toList();
    var puts =
        items(26, 0)
            .map(item -> WriteRequest.builder().putRequest(put -> put.item(item.attributes())))
            .map(WriteRequest.Builder::build)
            .toList();
    QueryRequest query = ItemRange.of("p", 1).query(1).build();
    return Stream.of(
        refused(transaction(items(101, 0)), "100 items"),
        refused(transaction(Stream.of(ITEM, ITEM)), "one item twice"),
        refused(transaction(items(11, 390_000)), "4 MB"),
        refused(transaction(items(1, 410_000)), "400 KB"),
        refused(transaction(Stream.of(Item.at(new ItemKey("é".repeat(1025), "s")))), "2048 bytes"),
        refused(transaction(Stream.of(Item.at(new ItemKey("p", "é".repeat(513))))), "1024 bytes"),
        refused(batchGet(KeysAndAttributes.builder().keys(keys).consistentRead(true)), "100 items"),
        refused(batchGet(KeysAndAttributes.builder().keys(keys.subList(0, 1))), "inconsistent"),
        refused(
            BatchWriteItemRequest.builder().requestItems(Map.of("t", puts)).build(), "25 items"),
        refused(GetItemRequest.builder().key(ITEM.attributes()).build(), "inconsistent"),
        refused(query.toBuilder().consistentRead(false).build(), "inconsistent"),
        refused(query.toBuilder().indexName("by-tag").build(), "index"),
        refused(new ItemRange("p", "b", "a", Order.ASC, 1, false).query(1).build(), "ends cross"),
        refused(ScanRequest.builder().consistentRead(true).build(), "scan"));
  }

  private static Arguments refused(DynamoDbRequest request, String violation) {
    return Arguments.of(Named.of(Layer.operationOf(request), request), violation);
  }

  private static Stream<Item> items(int count, int bytes) {
    return IntStream.range(0, count)
        .mapToObj(i -> Item.at(new ItemKey("p", "s" + i)).with("text", "x".repeat(bytes)));
  }

  private static DynamoDbRequest transaction(Stream<Item> items) {
    return TransactWriteItemsRequest.builder()
        .transactItems(items.map(item -> Action.put(item).toRequest("t")).toList())
        .build();
  }

  private static DynamoDbRequest batchGet(KeysAndAttributes.Builder keys) {
    return BatchGetItemRequest.builder().requestItems(Map.of("t", keys.build())).build();
  }
}
