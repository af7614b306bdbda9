package dev.tagyard.dynamodb;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.tagyard.port.StoreException;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.GetItemResponse;
import software.amazon.awssdk.services.dynamodb.model.KeysAndAttributes;
import software.amazon.awssdk.services.dynamodb.model.QueryRequest;
import software.amazon.awssdk.services.dynamodb.model.TransactGetItem;
import software.amazon.awssdk.services.dynamodb.model.TransactGetItemsResponse;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItemsRequest;
import software.amazon.awssdk.services.dynamodb.model.WriteRequest;

/**
 * The table's operations, free of pages, batch sizes and unprocessed items. Reads are consistent.
 */
final class Table {
  static final int TRANSACTION_ACTIONS = 100;

  /** DynamoDB's 4 MB, less room for the head and for expressions. */
  static final int TRANSACTION_BYTES = 3_500_000;

  private static final int KEYS_PER_GET = 100;
  private static final int GETS_AT_ONCE = 8;
  private static final int ITEMS_PER_PUT = 25;

  /** How many replies in a row may bring nothing before a call gives up. */
  private static final int MAX_EMPTY_REPLIES = 32;

  private final Requests requests;
  private final String name;

  Table(Requests requests, String name) {
    this.requests = requests;
    this.name = name;
  }

  /** An error about this table. {@code problem} follows its name in a sentence. */
  StoreException error(String problem) {
    return requests.error(problem);
  }

  CompletableFuture<Optional<Item>> get(ItemKey key) {
    return getItem(key)
        .thenApply(
            reply -> reply.hasItem() ? Optional.of(new Item(reply.item())) : Optional.empty());
  }

  /** The service's clock, to the second, from the Date header of a small read. */
  CompletableFuture<Optional<Instant>> time() {
    return getItem(Layout.FORMAT)
        .thenApply(
            reply ->
                reply
                    .sdkHttpResponse()
                    .firstMatchingHeader("Date")
                    .map(date -> DateTimeFormatter.RFC_1123_DATE_TIME.parse(date, Instant::from)));
  }

  /** The items that exist, in any order. No key may be given twice. */
  CompletableFuture<List<Item>> getAll(List<ItemKey> keys) {
    List<Item> found = Collections.synchronizedList(new ArrayList<>());
    var batches = Futures.chunks(keys.stream().map(ItemKey::attributes).toList(), KEYS_PER_GET);
    return Futures.inRounds(batches, GETS_AT_ONCE, batch -> getBatch(batch, found, 0))
        .thenApply(all -> List.copyOf(found));
  }

  /**
   * Reads up to a transaction's worth of items at a moment when no transaction is writing any of
   * them. Every other read can see half of one.
   *
   * @return empty if a transaction was writing one of them
   */
  CompletableFuture<Optional<List<Item>>> getBetweenTransactions(List<ItemKey> keys) {
    List<TransactGetItem> gets =
        keys.stream()
            .map(
                key ->
                    TransactGetItem.builder()
                        .get(get -> get.tableName(name).key(key.attributes()))
                        .build())
            .toList();
    return requests.repeatable(
        client ->
            client
                .transactGetItems(request -> request.transactItems(gets))
                .thenApply(reply -> Optional.of(itemsOf(reply)))
                .exceptionallyCompose(
                    failure ->
                        FailureKind.isOverlap(Futures.unwrap(failure))
                            ? completedFuture(Optional.empty())
                            : failedFuture(failure)));
  }

  private static List<Item> itemsOf(TransactGetItemsResponse reply) {
    return reply.responses().stream()
        .filter(response -> response != null && !response.item().isEmpty())
        .map(response -> new Item(response.item()))
        .toList();
  }

  /** A range's items. Fewer than its limit means that there are no more. */
  CompletableFuture<List<Item>> query(ItemRange range) {
    return range.isEmpty() ? completedFuture(List.of()) : page(range, null, new ArrayList<>(), 0);
  }

  /**
   * Makes all the writes or none.
   *
   * @return false if a condition failed
   */
  CompletableFuture<Boolean> transact(List<Action> actions) {
    return requests.conditional(
        TransactWriteItemsRequest.builder()
            .transactItems(actions.stream().map(action -> action.toRequest(name)).toList())
            .build());
  }

  /** As {@link #transact}, but also false if the reply was lost, for a caller that can find out. */
  CompletableFuture<Boolean> tryTransact(List<Action> actions) {
    return transact(actions)
        .exceptionallyCompose(
            failure ->
                Failures.isInDoubt(failure) ? completedFuture(false) : failedFuture(failure));
  }

  /**
   * Deletes items in as many transactions as they need, each of which also makes the check.
   *
   * @param groups the items of one group go in one transaction
   * @return false, having stopped, if the check failed
   */
  CompletableFuture<Boolean> deleteWhile(Action check, List<List<Item>> groups) {
    List<Action> actions = new ArrayList<>(List.of(check));
    int taken = 0;
    for (int bytes = 0; taken < groups.size(); taken++) {
      List<Item> group = groups.get(taken);
      bytes += group.stream().mapToInt(Item::bytes).sum();
      if (actions.size() + group.size() > TRANSACTION_ACTIONS || bytes > TRANSACTION_BYTES) {
        break;
      }
      group.forEach(item -> actions.add(Action.delete(item)));
    }
    List<List<Item>> rest = groups.subList(taken, groups.size());
    return groups.isEmpty()
        ? completedFuture(true)
        : transact(actions)
            .thenCompose(held -> held ? deleteWhile(check, rest) : completedFuture(false));
  }

  /** Puts items with no transaction, at half its price. */
  CompletableFuture<Void> putAll(List<Item> items) {
    return writeAll(
        items.stream()
            .map(item -> WriteRequest.builder().putRequest(put -> put.item(item.attributes()))));
  }

  /** Deletes items with no transaction. */
  CompletableFuture<Void> deleteAll(List<Item> items) {
    return writeAll(
        items.stream()
            .map(item -> item.key().attributes())
            .map(key -> WriteRequest.builder().deleteRequest(delete -> delete.key(key))));
  }

  private CompletableFuture<GetItemResponse> getItem(ItemKey key) {
    return requests.repeatable(
        client ->
            client.getItem(get -> get.tableName(name).key(key.attributes()).consistentRead(true)));
  }

  private CompletableFuture<Void> writeAll(Stream<WriteRequest.Builder> writes) {
    return Futures.inTurn(
        Futures.chunks(writes.map(WriteRequest.Builder::build).toList(), ITEMS_PER_PUT),
        batch -> writeBatch(batch, 0));
  }

  private CompletableFuture<Void> getBatch(
      List<Map<String, AttributeValue>> keys, List<Item> found, int emptyReplies) {
    var wanted = Map.of(name, KeysAndAttributes.builder().keys(keys).consistentRead(true).build());
    return requests
        .repeatable(client -> client.batchGetItem(request -> request.requestItems(wanted)))
        .thenCompose(
            reply -> {
              reply.responses().getOrDefault(name, List.of()).stream()
                  .map(Item::new)
                  .forEach(found::add);
              KeysAndAttributes left = reply.unprocessedKeys().get(name);
              if (left == null || left.keys().isEmpty()) {
                return Futures.done();
              }
              int inRow = left.keys().size() < keys.size() ? 0 : emptyReplies + 1;
              return pause(inRow).thenCompose(paused -> getBatch(left.keys(), found, inRow));
            });
  }

  private CompletableFuture<Void> writeBatch(List<WriteRequest> writes, int emptyReplies) {
    return requests
        .repeatable(
            client -> client.batchWriteItem(request -> request.requestItems(Map.of(name, writes))))
        .thenCompose(
            reply -> {
              List<WriteRequest> left = reply.unprocessedItems().getOrDefault(name, List.of());
              int inRow = left.size() < writes.size() ? 0 : emptyReplies + 1;
              return left.isEmpty()
                  ? Futures.done()
                  : pause(inRow).thenCompose(paused -> writeBatch(left, inRow));
            });
  }

  private CompletableFuture<List<Item>> page(
      ItemRange range,
      @Nullable Map<String, AttributeValue> after,
      List<Item> found,
      int emptyReplies) {
    int wanted = range.limit() - found.size();
    QueryRequest request = range.query(wanted).tableName(name).exclusiveStartKey(after).build();
    return requests
        .repeatable(client -> client.query(request))
        .thenCompose(
            reply -> {
              reply.items().stream()
                  .map(Item::new)
                  .filter(range::holds)
                  .limit(wanted)
                  .forEach(found::add);
              Map<String, AttributeValue> last = reply.lastEvaluatedKey();
              if (last.isEmpty() || found.size() == range.limit()) {
                return completedFuture(found);
              }
              int inRow = reply.items().isEmpty() ? emptyReplies + 1 : 0;
              return pause(inRow).thenCompose(paused -> page(range, last, found, inRow));
            });
  }

  /** Backs off after so many replies in a row that brought nothing, or fails if too many did. */
  CompletableFuture<Void> pause(int emptyReplies) {
    return emptyReplies < MAX_EMPTY_REPLIES
        ? Futures.backOff(emptyReplies)
        : failedFuture(error("is too busy: it answers, but processes nothing"));
  }
}
