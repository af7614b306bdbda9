package dev.tagyard.dynamodb;

import static java.util.Comparator.comparing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.server.DynamoDbServer;
import dev.tagyard.port.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicBoolean;
import software.amazon.awssdk.services.dynamodb.DynamoDbAsyncClient;
import software.amazon.awssdk.services.dynamodb.model.ResourceNotFoundException;

/** A table of its own. Its stores share one client, and stand behind the limit guard. */
final class TableSandbox implements Sandbox {
  private static final DynamoDbAsyncClient CLIENT =
      new OwnClient(DynamoDbUrl.parse(urlOf("any-table"))).client();

  private final String name = "tagyard-test-" + UUID.randomUUID();
  private final LimitGuard guard = new LimitGuard();
  private final Layer usual;

  /** Stores from {@link #open()} send their requests through {@code usual}. */
  TableSandbox(Layer usual) {
    this.usual = usual;
  }

  /** The client itself, with no guard. */
  static DynamoDbAsyncClient client() {
    return CLIENT;
  }

  String name() {
    return name;
  }

  @Override
  public Store open() {
    return openBehind(usual);
  }

  /** Opens a store whose requests, once it is open, pass the guard and then {@code layer}. */
  Store openBehind(Layer layer) {
    var opened = new AtomicBoolean();
    Layer serving = (request, next) -> (opened.get() ? layer : Layer.NONE).handle(request, next);
    Store store = DynamoDbStore.open(guard.around(serving.around(CLIENT)), name);
    opened.set(true);
    return store;
  }

  /** The table, for a test to look at or to tamper with. */
  Table table() {
    return new Table(new Requests(CLIENT, name), name);
  }

  /** Every item, by key. */
  List<Item> items() {
    List<Item> items = new ArrayList<>();
    CLIENT
        .scanPaginator(scan -> scan.tableName(name).consistentRead(true))
        .items()
        .subscribe(item -> items.add(new Item(item)))
        .join();
    items.sort(comparing((Item item) -> item.key().partition()).thenComparing(i -> i.key().sort()));
    return items;
  }

  @Override
  public String url() {
    return urlOf(name);
  }

  @Override
  public void stampFormat(int format) {
    table().putAll(List.of(Item.at(Layout.FORMAT).with(Migrations.VERSION, format))).join();
  }

  @Override
  public void close() {
    try {
      CLIENT.deleteTable(table -> table.tableName(name)).join();
    } catch (CompletionException e) {
      if (!(e.getCause() instanceof ResourceNotFoundException)) {
        throw e;
      }
    }
    assertThat(guard.violations()).as("requests that DynamoDB would refuse").isEmpty();
  }

  private static String urlOf(String table) {
    return DynamoDbServer.urlOf(DynamoDbServer.shared(), table);
  }
}
