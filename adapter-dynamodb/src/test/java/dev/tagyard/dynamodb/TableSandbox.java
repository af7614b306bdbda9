package dev.tagyard.dynamodb;

import static java.util.Comparator.comparing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.cost.Meter;
import dev.tagyard.contract.server.DynamoDbServer;
import dev.tagyard.contract.server.Server;
import dev.tagyard.dynamodb.internal.ItemSize;
import dev.tagyard.port.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import software.amazon.awssdk.services.dynamodb.DynamoDbAsyncClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.ResourceNotFoundException;

/**
 * A table of its own. Its stores share one client, and stand behind the limit guard and {@link
 * Overlaps}.
 */
final class TableSandbox implements Sandbox {
  /** What DynamoDB adds to each item when it bills for storage. */
  private static final int ITEM_OVERHEAD = 100;

  private static final Map<String, DynamoDbAsyncClient> CLIENTS = new ConcurrentHashMap<>();

  private final String name = "tagyard-test-" + UUID.randomUUID();
  private final LimitGuard guard = new LimitGuard();
  private final Overlaps overlaps = new Overlaps();
  private final Server server;
  private final DynamoDbAsyncClient client;
  private final Layer usual;

  /** On the test server. */
  TableSandbox(Layer usual) {
    this(DynamoDbServer.shared(), usual);
  }

  /** Stores from {@link #open()} send their requests through {@code usual}. */
  TableSandbox(Server server, Layer usual) {
    this.server = server;
    this.client = clientOf(server);
    this.usual = usual;
  }

  /** The test server's client, with no guard. */
  static DynamoDbAsyncClient client() {
    return clientOf(DynamoDbServer.shared());
  }

  static DynamoDbUrl addressOf(Server server) {
    return DynamoDbUrl.parse(DynamoDbServer.urlOf(server, "any-table"));
  }

  private static DynamoDbAsyncClient clientOf(Server server) {
    return CLIENTS.computeIfAbsent(server.url(), url -> new OwnClient(addressOf(server)).client());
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
    Store store = DynamoDbStore.open(guard.around(serving.around(overlaps.around(client))), name);
    opened.set(true);
    return store;
  }

  /** Opens a store whose requests pass through {@code layer} from the first, as it migrates. */
  Store migrateBehind(Layer layer) {
    return DynamoDbStore.open(guard.around(layer.around(overlaps.around(client))), name);
  }

  /** The table, for a test to look at or to tamper with. */
  Table table() {
    return new Table(new Requests(client, name), name);
  }

  /** Every item, by key. */
  List<Item> items() {
    List<Item> items = new ArrayList<>();
    forEachItem(item -> items.add(new Item(item)));
    items.sort(comparing((Item item) -> item.key().partition()).thenComparing(i -> i.key().sort()));
    return items;
  }

  /** Every item but those that describe the table as a whole. */
  List<Item> tenantItems() {
    Set<String> shared = Set.of(Layout.FORMAT.partition(), Layout.KEYSPACES);
    return items().stream()
        .filter(
            item ->
                !shared.contains(item.key().partition())
                    && !item.equals(FormatOne.HINT_QUEUE_FENCE))
        .toList();
  }

  @Override
  public String url() {
    return DynamoDbServer.urlOf(server, name);
  }

  @Override
  public void stampFormat(int format) {
    table().putAll(List.of(Item.at(Layout.FORMAT).with(Migrations.VERSION, format))).join();
  }

  @Override
  public String describe() {
    DynamoDbUrl address = addressOf(server);
    return address.endpoint() == null
        ? "on demand, in " + address.region()
        : "at " + address.endpoint().getAuthority();
  }

  @Override
  public OptionalLong storedBytes() {
    var bytes = new AtomicLong();
    forEachItem(item -> bytes.addAndGet(ItemSize.of(item) + ITEM_OVERHEAD));
    return OptionalLong.of(bytes.get());
  }

  @Override
  public Optional<Store> openMetered(Meter meter) {
    return Optional.of(openBehind(new Billing(meter)));
  }

  private void forEachItem(Consumer<Map<String, AttributeValue>> action) {
    client
        .scanPaginator(scan -> scan.tableName(name).consistentRead(true))
        .items()
        .subscribe(action)
        .join();
  }

  @Override
  public void close() {
    try {
      client.deleteTable(table -> table.tableName(name)).join();
    } catch (CompletionException e) {
      if (!(e.getCause() instanceof ResourceNotFoundException)) {
        throw e;
      }
    }
    assertThat(guard.violations()).as("requests that DynamoDB would refuse").isEmpty();
  }
}
