package dev.tagyard.dynamodb;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.regex.Pattern;
import software.amazon.awssdk.services.dynamodb.DynamoDbAsyncClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeDefinition;
import software.amazon.awssdk.services.dynamodb.model.BillingMode;
import software.amazon.awssdk.services.dynamodb.model.CreateTableRequest;
import software.amazon.awssdk.services.dynamodb.model.DescribeTableResponse;
import software.amazon.awssdk.services.dynamodb.model.DynamoDbException;
import software.amazon.awssdk.services.dynamodb.model.KeySchemaElement;
import software.amazon.awssdk.services.dynamodb.model.KeyType;
import software.amazon.awssdk.services.dynamodb.model.ResourceInUseException;
import software.amazon.awssdk.services.dynamodb.model.ResourceNotFoundException;
import software.amazon.awssdk.services.dynamodb.model.ScalarAttributeType;
import software.amazon.awssdk.services.dynamodb.model.TableDescription;
import software.amazon.awssdk.services.dynamodb.model.TableStatus;

/** Creates the table if there is none, and checks that its layout will do. It blocks. */
final class TableSetup {
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9_.-]{3,255}");
  private static final long LOOK_MILLIS = 250;
  private static final int LOOKS = 480;
  private static final List<String> KEYS =
      List.of(ItemKey.PARTITION + " (HASH, S)", ItemKey.SORT + " (RANGE, S)");

  private final Requests requests;
  private final String name;

  TableSetup(Requests requests, String name) {
    this.requests = requests;
    this.name = name;
  }

  static boolean isTableName(String name) {
    return NAME.matcher(name).matches();
  }

  void ensure() {
    Optional<TableDescription> found = describe();
    if (found.isEmpty()) {
      create();
      found = describe();
    }
    // A new table can go unlisted for a moment.
    for (int look = 0; found.filter(t -> t.tableStatus() != TableStatus.CREATING).isEmpty(); ) {
      if (++look == LOOKS) {
        throw requests.error("is still being created; try again");
      }
      Futures.await(Futures.pause(LOOK_MILLIS));
      found = describe();
    }
    verify(found.orElseThrow());
  }

  private Optional<TableDescription> describe() {
    return unless(
        ResourceNotFoundException.class,
        client ->
            client
                .describeTable(table -> table.tableName(name))
                .thenApply(DescribeTableResponse::table));
  }

  /** Another node may be creating it too. */
  private void create() {
    var request =
        CreateTableRequest.builder()
            .tableName(name)
            .billingMode(BillingMode.PAY_PER_REQUEST)
            .keySchema(key(ItemKey.PARTITION, KeyType.HASH), key(ItemKey.SORT, KeyType.RANGE))
            .attributeDefinitions(string(ItemKey.PARTITION), string(ItemKey.SORT))
            .build();
    unless(ResourceInUseException.class, client -> client.createTable(request));
  }

  private void verify(TableDescription table) {
    List<String> keys = table.keySchema().stream().map(key -> spelling(table, key)).toList();
    if (!Set.copyOf(keys).equals(Set.copyOf(KEYS))) {
      throw requests.error(
          "has the keys %s, and Tagyard needs %s; name another table, and it will be created"
              .formatted(String.join(" and ", keys), String.join(" and ", KEYS)));
    }
    if (!table.localSecondaryIndexes().isEmpty()) {
      throw requests.error(
          "has a local secondary index, which caps a tenant's log at 10 GB; name another table");
    }
  }

  /** A request's answer, or empty if it fails in the expected way. */
  private <T> Optional<T> unless(
      Class<? extends DynamoDbException> expected,
      Function<DynamoDbAsyncClient, CompletableFuture<T>> request) {
    return Futures.await(
        requests.repeatable(
            client ->
                request
                    .apply(client)
                    .thenApply(Optional::of)
                    .exceptionallyCompose(
                        failure ->
                            expected.isInstance(Futures.unwrap(failure))
                                ? completedFuture(Optional.empty())
                                : failedFuture(failure))));
  }

  private static String spelling(TableDescription table, KeySchemaElement key) {
    String type =
        table.attributeDefinitions().stream()
            .filter(attribute -> attribute.attributeName().equals(key.attributeName()))
            .map(AttributeDefinition::attributeTypeAsString)
            .collect(joining());
    return "%s (%s, %s)".formatted(key.attributeName(), key.keyTypeAsString(), type);
  }

  private static KeySchemaElement key(String attribute, KeyType type) {
    return KeySchemaElement.builder().attributeName(attribute).keyType(type).build();
  }

  private static AttributeDefinition string(String attribute) {
    return AttributeDefinition.builder()
        .attributeName(attribute)
        .attributeType(ScalarAttributeType.S)
        .build();
  }
}
