package dev.tagyard.dynamodb;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.BatchGetItemRequest;
import software.amazon.awssdk.services.dynamodb.model.BatchGetItemResponse;
import software.amazon.awssdk.services.dynamodb.model.BatchWriteItemRequest;
import software.amazon.awssdk.services.dynamodb.model.BatchWriteItemResponse;
import software.amazon.awssdk.services.dynamodb.model.DynamoDbException;
import software.amazon.awssdk.services.dynamodb.model.DynamoDbRequest;
import software.amazon.awssdk.services.dynamodb.model.KeysAndAttributes;
import software.amazon.awssdk.services.dynamodb.model.QueryRequest;
import software.amazon.awssdk.services.dynamodb.model.QueryResponse;
import software.amazon.awssdk.services.dynamodb.model.TransactGetItemsRequest;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItemsRequest;
import software.amazon.awssdk.services.dynamodb.model.TransactionCanceledException;
import software.amazon.awssdk.services.dynamodb.model.WriteRequest;

/** What DynamoDB does and moto never does. A fault that does not fit a request lets it pass. */
final class Faults {
  /** Stands for a position before the first item, which an empty page has to name. */
  private static final AttributeValue START = fromS("start of an injected page");

  static final Layer THROTTLING =
      (request, next) ->
          failedFuture(
              request instanceof TransactWriteItemsRequest
                  ? cancellation("ThrottlingError")
                  : error("ProvisionedThroughputExceededException", "Rate exceeded"));

  static final Layer TRANSACTION_CONFLICT =
      (request, next) ->
          request instanceof TransactWriteItemsRequest || request instanceof TransactGetItemsRequest
              ? failedFuture(cancellation("TransactionConflict"))
              : next.send(request);

  /** The request takes effect, and the connection breaks before the reply. */
  static final Layer LOST_REPLY =
      (request, next) -> next.send(request).thenCompose(reply -> failedFuture(brokenConnection()));

  /** The connection breaks first, which the sender cannot tell from a lost reply. */
  static final Layer LOST_REQUEST = (request, next) -> failedFuture(brokenConnection());

  /** Leaves the larger half of a batch unprocessed. */
  static final Layer UNPROCESSED =
      (request, next) -> {
        if (request instanceof BatchGetItemRequest get) {
          return getHalf(get, next);
        }
        return request instanceof BatchWriteItemRequest write
            ? writeHalf(write, next)
            : next.send(request);
      };

  /** Its sequel must pass through {@link #resuming}. */
  static final Layer EMPTY_PAGE =
      (request, next) ->
          request instanceof QueryRequest query
              ? completedFuture(
                  QueryResponse.builder()
                      .items(List.of())
                      .lastEvaluatedKey(
                          query.hasExclusiveStartKey()
                              ? query.exclusiveStartKey()
                              : Map.of(ItemKey.SORT, START))
                      .build())
              : next.send(request);

  /** Ends a page after one item, as 1 MB of them would. */
  static final Layer SHORT_PAGE =
      (request, next) ->
          next.send(
              request instanceof QueryRequest query ? query.toBuilder().limit(1).build() : request);

  private Faults() {}

  /** Strikes one request in four with a fault that the store must hide from its caller. */
  static Layer turbulence(long seed) {
    var random = new Random(seed);
    var faults = List.of(THROTTLING, TRANSACTION_CONFLICT, UNPROCESSED, EMPTY_PAGE, SHORT_PAGE);
    return (request, next) ->
        (random.nextInt(4) == 0 ? faults.get(random.nextInt(faults.size())) : Layer.NONE)
            .handle(resuming(request), next);
  }

  /** Strikes those requests of a type whose number, counted from 1, is chosen. */
  static Layer striking(Class<? extends DynamoDbRequest> type, IntPredicate chosen, Layer fault) {
    var seen = new AtomicInteger();
    return (request, next) ->
        (type.isInstance(request) && chosen.test(seen.incrementAndGet()) ? fault : Layer.NONE)
            .handle(resuming(request), next);
  }

  static AwsServiceException error(String code, String message) {
    return DynamoDbException.builder()
        .statusCode(400)
        .awsErrorDetails(AwsErrorDetails.builder().errorCode(code).errorMessage(message).build())
        .build();
  }

  static TransactionCanceledException cancellation(String reason) {
    return TransactionCanceledException.builder()
        .statusCode(400)
        .awsErrorDetails(
            AwsErrorDetails.builder()
                .errorCode("TransactionCanceledException")
                .errorMessage("Transaction cancelled [None, " + reason + "]")
                .build())
        .cancellationReasons(first -> first.code("None"), second -> second.code(reason))
        .build();
  }

  private static SdkClientException brokenConnection() {
    return SdkClientException.create("Connection reset", new IOException("Connection reset"));
  }

  private static DynamoDbRequest resuming(DynamoDbRequest request) {
    return request instanceof QueryRequest query && query.exclusiveStartKey().containsValue(START)
        ? query.toBuilder().exclusiveStartKey(null).build()
        : request;
  }

  private static CompletableFuture<?> getHalf(BatchGetItemRequest request, Layer.Next next) {
    String table = request.requestItems().keySet().iterator().next();
    KeysAndAttributes all = request.requestItems().get(table);
    int half = all.keys().size() / 2;
    var done = Map.of(table, all.copy(keys -> keys.keys(all.keys().subList(0, half))));
    var left = Map.of(table, all.copy(keys -> keys.keys(all.keys().stream().skip(half).toList())));
    CompletableFuture<?> reply =
        half == 0
            ? completedFuture(BatchGetItemResponse.builder().build())
            : next.send(request.toBuilder().requestItems(done).build());
    return reply.thenApply(
        it -> ((BatchGetItemResponse) it).toBuilder().unprocessedKeys(left).build());
  }

  private static CompletableFuture<?> writeHalf(BatchWriteItemRequest request, Layer.Next next) {
    String table = request.requestItems().keySet().iterator().next();
    List<WriteRequest> all = request.requestItems().get(table);
    int half = all.size() / 2;
    var left = Map.of(table, all.subList(half, all.size()));
    CompletableFuture<?> reply =
        half == 0
            ? Futures.done()
            : next.send(
                request.toBuilder().requestItems(Map.of(table, all.subList(0, half))).build());
    return reply.thenApply(it -> BatchWriteItemResponse.builder().unprocessedItems(left).build());
  }
}
