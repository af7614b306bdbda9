package dev.tagyard.dynamodb;

import dev.tagyard.domain.Text;
import dev.tagyard.port.ConnectRetry;
import dev.tagyard.port.EventPublisher;
import dev.tagyard.port.Pace;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreException;
import dev.tagyard.port.TagRepository;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import software.amazon.awssdk.services.dynamodb.DynamoDbAsyncClient;

/**
 * Tagyard's store on one DynamoDB table, which it creates if there is none.
 *
 * <pre>{@code
 * Store store = DynamoDbStore.open("dynamodb://tags?region=eu-west-1");
 * }</pre>
 */
public final class DynamoDbStore implements Store {
  /**
   * About 40 applies, or four transactions: a burst shares its reads and its journal, and readers
   * do not wait long for it. A poll is one query.
   */
  private static final Pace PACE = new Pace(120, Duration.ofSeconds(1), Duration.ofMillis(500));

  private final Requests requests;
  private final Table table;
  private final Runnable release;
  private final EventLog log;
  private final TagRepository repository;
  private final AtomicBoolean closed = new AtomicBoolean();

  /** Migrates the table if it must, so it blocks. */
  private DynamoDbStore(Requests requests, Table table, Runnable release) {
    this.requests = requests;
    this.table = table;
    this.release = release;
    var journals = new Journals(table);
    var keyspaces = new KeyspaceRegistry(table);
    var migration = new FormatOneMigration(table, journals, keyspaces);
    Migrations.all(migration).run(table, requests.store());
    Futures.await(keyspaces.load());
    var heads = new Heads(table, journals, migration);
    log = new EventLog(table, heads, journals);
    var committer = new Committer(table, heads, journals, keyspaces, log::wakeUp);
    repository = new DynamoDbRepository(table, heads, committer, keyspaces, migration);
  }

  /**
   * Opens {@code dynamodb://TABLE?region=REGION[&endpoint=URL]} with a client of its own, and the
   * AWS SDK's default credentials. An endpoint on loopback gets dummy credentials. It blocks.
   *
   * @throws StoreException if the URL, the credentials, the table's layout or its format is wrong
   */
  public static DynamoDbStore open(String url) {
    var address = DynamoDbUrl.parse(url);
    var own = new OwnClient(address);
    try {
      return prepare(new Requests(own.client(), address.describe()), address.table(), own::close);
    } catch (RuntimeException e) {
      own.close();
      throw e;
    }
  }

  /**
   * Opens a table through the host's client, which closing the store leaves open. It blocks.
   *
   * <p>The store retries for itself. A client that retries too is safe, but a write that it had to
   * repeat and that then failed is reported as unknown.
   *
   * @throws StoreException if the credentials, the table's name, layout or format is wrong
   */
  public static DynamoDbStore open(DynamoDbAsyncClient client, String table) {
    var requests = new Requests(client, "DynamoDB table " + Text.quote(table));
    if (!TableSetup.isTableName(table)) {
      throw requests.error("cannot exist: a name is 3-255 of A-Z a-z 0-9 _ - .");
    }
    return prepare(requests, table, () -> {});
  }

  private static DynamoDbStore prepare(Requests requests, String name, Runnable release) {
    return ConnectRetry.run(
        () -> prepareOnce(requests, name, release), TimeoutException.class::isInstance);
  }

  private static DynamoDbStore prepareOnce(Requests requests, String name, Runnable release) {
    new TableSetup(requests, name).ensure();
    return new DynamoDbStore(requests, new Table(requests, name), release);
  }

  @Override
  public TagRepository repository() {
    return repository;
  }

  @Override
  public EventPublisher events() {
    return log;
  }

  @Override
  public Pace pace() {
    return PACE;
  }

  @Override
  public CompletableFuture<Optional<Instant>> time() {
    return table.time();
  }

  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      requests.close();
      release.run();
    }
  }
}
