package dev.tagyard.dynamodb;

import static java.util.concurrent.CompletableFuture.failedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.contract.port.FormatSample;
import dev.tagyard.contract.port.Samples;
import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreException;
import dev.tagyard.port.TagRepository;
import dev.tagyard.port.TextForm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItemsRequest;

/** A migrated table has the items that format 2 would have written, whatever happens meanwhile. */
class FormatOneMigrationTest {
  private static final TenantId ACME = TenantId.of("acme");

  /** The id of an entity of the samples, which has one tagging. */
  private static final String COPIED_ID = "é 😀";

  /** Enough for a second page, and for records whose actions span two transactions. */
  private static final int COPIES = 100;

  @AutoClose private final TableSandbox sandbox = new TableSandbox(Layer.NONE);

  @Test
  void itResumesAfterANodeDiesAtEachTransaction() throws IOException {
    Dumps.load(sample(1, COPIES), sandbox);

    int deaths = 0;
    while (!opensDyingAfterOneTransaction()) {
      assertThat(++deaths).isLessThan(100);
      assertThat(stored(Layout.FORMAT).number(Migrations.VERSION))
          .as("what an old release refuses")
          .isEqualTo(2);
    }

    assertThat(deaths).isGreaterThan(20);
    assertHolds(sample(2, COPIES));
  }

  @Test
  void twoNodesMigrateAtOnce() throws IOException {
    Dumps.load(sample(1, COPIES), sandbox);

    Stream.generate(() -> inThread(Layer.NONE)).limit(2).toList().forEach(CompletableFuture::join);

    assertHolds(sample(2, COPIES));
  }

  @Test
  void throttlingShortPagesAndLostRepliesChangeNothing() throws IOException {
    Dumps.load(sample(1, 0), sandbox);
    Layer turbulence = Faults.turbulence(1);
    Layer lossy = striking("of-entity#acme", Faults.LOST_REPLY);

    sandbox.migrateBehind(
        (request, next) -> turbulence.handle(request, onward -> lossy.handle(onward, next)));

    assertHolds(sample(2, 0));
  }

  @Test
  void aSlowNodeDoesNotWriteOverWhatWasCommittedAfterTheMigration() throws IOException {
    Dumps.load(sample(1, 0), sandbox);
    var stalled = new CompletableFuture<Void>();
    var resume = new CompletableFuture<Void>();
    CompletableFuture<Store> slow =
        inThread(
            striking(
                "of-entity#acme",
                (request, next) -> {
                  stalled.complete(null);
                  return resume.thenCompose(go -> next.send(request));
                }));
    stalled.join();
    FormatSample.assertHeldBy(sandbox.open()); // It also removes a tagging.
    List<Item> before = sandbox.items();

    resume.complete(null);
    slow.join();

    assertThat(sandbox.items()).isEqualTo(before);
  }

  @Test
  void aFormatOneNodeIsFencedOffBeforeAnyRecordIsConvertedAndStaysSo() throws IOException {
    Dumps.load(sample(1, 0), sandbox);
    Item head = stored(Layout.head(ACME));
    Item lease = stored(Layout.keyOf(ACME, Keyspace.DOCUMENTS.key("lease", "node 😀")));
    Condition atVersion = Condition.is("version", "acme-1");
    List<Action> onHead =
        List.of(
            Action.put(head).onlyIf(atVersion.and(Condition.is("stepsLeft", 0))), // A commit.
            Action.put(head).onlyIf(Condition.NO_ITEM), // A first commit.
            Action.check(head.key(), atVersion)); // A purge.
    Layer dying = striking("tags#acme", (request, next) -> failedFuture(Faults.error("Died", "")));

    assertThatThrownBy(() -> sandbox.migrateBehind(dying)).hasMessageContaining("Died");
    assertFencedOff(onHead);

    Store store = sandbox.open();
    assertFencedOff(onHead);
    assertFencedOff(List.of(Action.put(lease).onlyIf(Condition.is("version", "v1"))));
    // Its claim lands in an attribute that is no longer read.
    sandbox
        .table()
        .transact(List.of(Action.of(Action.Kind.SET, Item.at(head.key()).with("claim", "old"))))
        .join();
    FormatSample.assertHeldBy(store);
  }

  @Test
  void aTenantThatAFormatOneNodeCreatesLaterIsMigratedWhenItIsRead() throws IOException {
    Dumps.load(linesOf(sample(1, 0), line -> !line.contains("#acme")), sandbox);
    Store store = sandbox.open();

    Dumps.load(linesOf(sample(1, 0), line -> line.contains("#acme")), sandbox);

    assertThat(store.repository().document(ACME, Samples.KIND, "job-1").join())
        .contains(Samples.document("job-1", "v1"));
    assertThat(store.repository().head(ACME).join().version()).isEqualTo("acme-1");
    assertHolds(sample(2, 0));
  }

  @Test
  void anErasureReachesEverythingThatWasMigratedOrLeftInPlace() throws IOException {
    Dumps.load(sample(1, 0), sandbox);
    TagRepository repository = sandbox.open().repository();

    for (TenantId tenant : repository.tenants(null, 10).join()) {
      assertThat(repository.purge(tenant, repository.head(tenant).join().version()).join())
          .isTrue();
    }

    assertThat(sandbox.tenantItems())
        .map(item -> item.key().partition())
        .containsExactly("hint-queue", "hints#acme");
  }

  @Test
  void zeroCountsAndAbandonedJournalsAreDropped() throws IOException {
    Dumps.load(sample(1, 0), sandbox);
    Item unused =
        Item.at(new ItemKey("counts#acme", Samples.tagId(7).value()))
            .with("entities", 0)
            .with("taggings", 0);
    Item step = Item.at(Layout.step(ACME, "abandoned", 1)).with("base", "acme-1");
    sandbox.table().putAll(List.of(unused, step)).join();

    sandbox.open();

    assertHolds(sample(2, 0));
  }

  /** Format 1's conditional writes fail, and it can read neither the head nor the hint queue. */
  private void assertFencedOff(List<Action> statements) {
    assertThat(statements)
        .map(action -> sandbox.table().transact(List.of(action)).join())
        .containsOnly(false);
    assertThatThrownBy(() -> stored(Layout.head(ACME)).as(TextForm.HEAD))
        .hasMessageContaining("'version'");
    Item firstHint = sandbox.table().query(ItemRange.of(Layout.HINT_QUEUE, 1)).join().get(0);
    assertThatThrownBy(() -> firstHint.text("tenant")).isInstanceOf(StoreException.class);
  }

  private boolean opensDyingAfterOneTransaction() {
    var dead = new AtomicBoolean();
    Layer dying =
        (request, next) ->
            (request instanceof TransactWriteItemsRequest ? dead.getAndSet(true) : dead.get())
                ? failedFuture(Faults.error("Died", ""))
                : next.send(request);
    try {
      sandbox.migrateBehind(dying);
      return true;
    } catch (StoreException e) {
      assertThat(e).hasMessageContaining("Died");
      return false;
    }
  }

  private CompletableFuture<Store> inThread(Layer layer) {
    return CompletableFuture.supplyAsync(
        () -> sandbox.migrateBehind(layer), task -> new Thread(task).start());
  }

  /** Strikes the transactions that write to a partition. */
  private static Layer striking(String partition, Layer fault) {
    return (request, next) ->
        request instanceof TransactWriteItemsRequest write
                && write.transactItems().stream()
                    .anyMatch(action -> Layer.keyOf(action).partition().equals(partition))
            ? fault.handle(request, next)
            : next.send(request);
  }

  private Item stored(ItemKey key) {
    return sandbox.table().get(key).join().orElseThrow();
  }

  private void assertHolds(String dump) throws IOException {
    assertThat(comparable(sandbox.items()))
        .containsExactlyElementsOf(comparable(Dumps.parse(dump)));
  }

  /**
   * Leaves out what tells how the table came to be: the fence, and each head's last transaction.
   */
  private static List<String> comparable(List<Item> items) {
    List<Item> kept =
        items.stream()
            .filter(item -> !item.equals(FormatOne.HINT_QUEUE_FENCE))
            .map(item -> item.has("written") ? item.with("written", "") : item)
            .toList();
    return Dumps.of(kept).lines().sorted().toList();
  }

  /** A format's stored sample, with copies of one entity's items. */
  private static String sample(int format, int copies) throws IOException {
    String dump = Files.readString(Path.of("src/test/formats/format-" + format + ".ndjson"));
    String entity = linesOf(dump, line -> line.contains(COPIED_ID));
    return dump
        + IntStream.range(0, copies)
            .mapToObj(i -> entity.replace(COPIED_ID, "copy#" + i))
            .collect(Collectors.joining());
  }

  private static String linesOf(String dump, Predicate<String> wanted) {
    return dump.lines().filter(wanted).map(line -> line + "\n").collect(Collectors.joining());
  }
}
