package dev.tagyard.sqlite;

import static dev.tagyard.contract.engine.Outcomes.assertRefused;
import static dev.tagyard.contract.engine.Outcomes.awaitJob;
import static dev.tagyard.contract.engine.Outcomes.eventually;
import static dev.tagyard.sqlite.Erasures.ANN;
import static dev.tagyard.sqlite.Erasures.ID;
import static dev.tagyard.sqlite.Erasures.PRIVATE;
import static dev.tagyard.sqlite.Erasures.assertErased;
import static dev.tagyard.sqlite.Erasures.deal;
import static dev.tagyard.sqlite.Erasures.everythingIn;
import static dev.tagyard.sqlite.Erasures.tags;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.StoreFactory;
import dev.tagyard.contract.engine.NodeContract;
import dev.tagyard.contract.engine.Nodes;
import dev.tagyard.contract.engine.TestClock;
import dev.tagyard.contract.engine.file.Archives;
import dev.tagyard.contract.fault.ForwardingStore;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.catalog.TenantPolicy;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.job.Undo;
import dev.tagyard.domain.rule.Action;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.domain.search.Bulk;
import dev.tagyard.domain.search.Search;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.Entity;
import dev.tagyard.domain.tagging.Remove;
import dev.tagyard.engine.Tenant;
import dev.tagyard.engine.event.EventQuery;
import dev.tagyard.engine.event.EventSink;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.file.Format;
import dev.tagyard.engine.file.TenantCopy.Outcome;
import dev.tagyard.engine.internal.background.JobIds;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.support.DocumentStore;
import dev.tagyard.engine.internal.support.Ids;
import dev.tagyard.engine.webhook.WebhookEdit;
import dev.tagyard.engine.webhook.WebhookSecret;
import dev.tagyard.engine.webhook.WebhookSender;
import dev.tagyard.engine.webhook.WebhookSender.Receipt;
import dev.tagyard.engine.webhook.WebhookUrl;
import dev.tagyard.port.Changes;
import dev.tagyard.port.Commit;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Head;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.LogPage;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What an erasure leaves in the store, what it waits for, and what it costs. */
class ErasureTest implements NodeContract {
  private static final String URL = "https://hooks.invalid/tags";

  @AutoClose private final Sandbox sandbox = factory().newSandbox();
  @AutoClose private final Nodes nodes = new Nodes(sandbox);

  @Override
  public StoreFactory factory() {
    return new SqliteFactory();
  }

  @Test
  void noRowHoldsAnErasedEntity() {
    Tenant acme = nodes.tenant();
    acme.apply(ANN, tags(200).metadata(PRIVATE)).join();
    acme.putState(ANN, Map.of("n", 10)).join();
    acme.setPolicy(TenantPolicy.DEFAULT.maxTagsPerEntity(200)).join();
    // One rule changes the entity with no event, and the other fails on it.
    acme.tags().create(TagEdit.named("small")).join();
    awaitJob(acme, acme.rules().save(Rule.when("a", "state.n > 9", Action.remove("small"))));
    awaitJob(acme, acme.rules().save(Rule.when("b", "state.n > 9", Action.apply("big"))));
    Bulk refused = Bulk.apply(Search.everything(), Apply.tags("more").metadata(PRIVATE));
    Job bulk = awaitJob(acme, acme.bulk(refused));
    assertThat(everythingIn(sandbox))
        .filteredOn(row -> row.contains(ID))
        .anyMatch(row -> row.contains("unlogged"))
        .anyMatch(row -> row.contains("finished-job"))
        .anyMatch(row -> row.contains("rule.failed"));

    awaitJob(acme, acme.eraseEntity(ANN));

    assertErased(sandbox, acme);
    assertThat(acme.job(bulk.id()).join().problems())
        .singleElement()
        .matches(problem -> problem.entity().id().startsWith("erased-"));
  }

  @Test
  void noRowHoldsAnErasedTagger() {
    Tenant acme = nodes.tenant();
    Tenant ann = acme.as(ID);
    IntStream.range(0, 400)
        .mapToObj(number -> ann.apply(deal(number), tags(3).metadata(PRIVATE)))
        .toList()
        .forEach(CompletableFuture::join);
    ann.webhooks().create(WebhookEdit.to(URL).pause()).join();
    awaitJob(acme, ann.tags().merge("t0", "t1"));
    awaitJob(acme, acme.removeTagger(ID));
    ann.apply(deal(0), tags(2)).join();
    awaitJob(acme, ann.bulk(Bulk.apply(Search.everything(), Apply.tags("b").metadata(PRIVATE))));

    awaitJob(acme, ann.eraseTagger(ID));

    assertErased(sandbox, acme);
  }

  @Test
  void erasuresThatOverlapAllTakeEffect() {
    Tenant quiet = nodes.startQuiet().tenant(Nodes.TENANT).as(ID);
    quiet.apply(ANN, tags(150).metadata(PRIVATE)).join();
    quiet.apply(deal(0), tags(5).by("bob")).join();
    List<CompletableFuture<Job>> jobs =
        List.of(
            quiet.bulk(Bulk.apply(Search.everything(), Apply.tags("b").metadata(PRIVATE))),
            quiet.eraseTagger(ID),
            quiet.eraseEntity(ANN),
            quiet.eraseEntity(ANN),
            quiet.as("root").eraseTagger("bob"));
    jobs.forEach(CompletableFuture::join);
    nodes.second();

    jobs.forEach(job -> awaitJob(nodes.tenant(), job));

    assertErased(sandbox, quiet);
    assertThat(everythingIn(sandbox)).noneMatch(row -> row.contains("bob"));
  }

  @Test
  void anUndoBesideAnErasureBringsNothingBack() {
    Tenant quiet = nodes.startQuiet().tenant(Nodes.TENANT);
    quiet.as(ID).apply(deal(0), tags(1).metadata(PRIVATE)).join();
    quiet.apply(deal(0), tags(1).by("cy")).join();
    quiet.as("bob").remove(deal(0), Remove.tags("t0")).join();
    Job erasure = quiet.eraseTagger(ID).join();
    Job undo = quiet.undo(Undo.actor("bob", TestClock.START)).join();
    var reading = new CompletableFuture<Void>();
    var stepped = new CompletableFuture<Void>();
    // The undo begins to read before the erasure's first step, and gets its events after it.
    nodes.startOn(
        new ForwardingStore(nodes.openStore()) {
          @Override
          public CompletableFuture<LogPage> read(TenantId id, long after, int limit) {
            reading.complete(null);
            return stepped.thenCompose(unused -> super.read(id, after, limit));
          }

          @Override
          public CompletableFuture<List<StoreKey>> scan(TenantId id, Range range) {
            return range.keyspace().equals(Keyspace.APPLIED_BY_TAGGER)
                ? reading.thenCompose(unused -> super.scan(id, range))
                : super.scan(id, range);
          }

          @Override
          public CompletableFuture<Boolean> swap(
              TenantId id, StoreKey key, @Nullable String expected, @Nullable String next) {
            if (key.parts().contains(erasure.id())) {
              stepped.complete(null);
            }
            return super.swap(id, key, expected, next);
          }
        },
        UnaryOperator.identity());

    Stream.of(undo, erasure).forEach(job -> awaitJob(quiet, completedFuture(job)));

    assertErased(sandbox, quiet);
    assertThat(quiet.entity(deal(0)).join().tagNames()).containsExactly("t0");
    assertRefused(Code.INVALID_REQUEST, quiet.undo(Undo.job(erasure.id())));
  }

  @Test
  void eventsThatAnInterruptedTrimLeftAreDropped() throws SQLException {
    Tenant acme = nodes.tenant();
    acme.apply(ANN, tags(3).metadata(PRIVATE)).join();
    acme.forget(ANN).join();
    acme.apply(deal(0), tags(1)).join();
    try (var connection = DriverManager.getConnection("jdbc:" + sandbox.url());
        var sql = connection.createStatement()) {
      sql.execute("UPDATE tenants SET floor = 8"); // Within a block.
    }

    awaitJob(acme, acme.eraseEntity(ANN));

    assertErased(sandbox, acme);
  }

  @Test
  void eventsFromBeforeThereWereHistoriesAreRedacted() {
    String data = "{\"entity\":{\"type\":\"person\",\"id\":\"" + ID + "\"},\"fields\":[]}";
    Instant time = TestClock.START;
    List<Envelope> events =
        LongStream.rangeClosed(1, 3)
            .mapToObj(
                n ->
                    new Envelope(
                        n,
                        "evt_" + n,
                        "entity.deleted",
                        1,
                        time,
                        time,
                        "caller",
                        "bob",
                        ANN.toString(),
                        data))
            .toList();
    Tenant acme = nodes.tenant();
    awaitJob(nodes.first().tenant("other"), nodes.first().tenant("other").eraseEntity(ANN));
    var head = new Head("v1", 3, time, null, 0, "", "", Head.Phase.OPEN, null);
    nodes
        .openStore()
        .repository()
        .commit(new Commit(acme.id(), Head.EMPTY, head, Changes.NONE, events))
        .join();
    CompletableFuture<Job> job = acme.eraseEntity(ANN);
    job.join();

    nodes.second(); // A node that starts finds the histories to fill in.

    awaitJob(acme, job);
    assertErased(sandbox, acme);
  }

  @Test
  void redactionWaitsForAWebhookAndHoldsUpNoOtherJob() {
    var receiver = new Receiver();
    Tenant acme = nodes.start(node -> node.webhookSender(receiver)).tenant(Nodes.TENANT);
    acme.apply(ANN, tags(1).metadata(PRIVATE)).join();
    acme.webhooks().create(WebhookEdit.to(URL)).join();
    CompletableFuture<Job> job = acme.eraseEntity(ANN);
    awaitRemoval(acme);
    IntStream.range(0, 9).forEach(number -> acme.eraseEntity(deal(number)).join());
    nodes.clock().advance(Duration.ofSeconds(4));
    awaitJob(acme, acme.tags().delete("t0"));
    assertThat(acme.job(job.join().id()).join().status()).isEqualTo(Job.Status.RUNNING);

    receiver.open.complete(null);
    nodes.clock().advance(Duration.ofSeconds(4));

    eventually(
        () -> acme.job(job.join().id()),
        now -> {
          nodes.clock().advance(Duration.ofMillis(100));
          return now.status() == Job.Status.DONE;
        });
    assertThat(receiver.events)
        .filteredOn(event -> event.subject().equals(ANN.toString()))
        .map(FeedEvent::type)
        .containsSubsequence("tagging.removed", "entity.deleted");
    assertErased(sandbox, acme);
  }

  @Test
  void redactionWaitsADayForASinkAndSparesWhatIsWrittenMeanwhile() {
    var sink = new Receiver();
    Tenant acme = nodes.start(node -> node.eventSink(sink)).tenant(Nodes.TENANT);
    acme.apply(ANN, tags(1).metadata(PRIVATE)).join();
    // An event from before the sink was registered is found by a sweep, a little later.
    eventually(
        () -> completedFuture(nodes.clock().advance(Duration.ofSeconds(1))),
        now -> !sink.events.isEmpty());
    CompletableFuture<Job> job = acme.eraseEntity(ANN);
    awaitRemoval(acme);
    awaitJob(acme, acme.tags().delete("t0"));
    acme.apply(ANN, tags(40)).join();
    nodes.clock().advance(Duration.ofHours(23));
    awaitJob(acme, acme.tags().delete("t1"));
    assertThat(acme.events(EventQuery.ALL).join().items()).noneMatch(FeedEvent::isRedacted);

    nodes.clock().advance(Duration.ofHours(1));

    awaitJob(acme, job);
    assertThat(acme.entity(ANN).join().tags()).hasSize(39);
    assertThat(acme.events(EventQuery.ALL.entity(ANN)).join().items()).hasSize(41);
    assertThat(everythingIn(sandbox)).noneMatch(row -> row.contains("private"));
  }

  @Test
  void erasingAnEntityReadsNoMoreOfALongerLog() {
    assertThat(readsToErase("long", 1_000)).isLessThanOrEqualTo(readsToErase("short", 10) + 5);
  }

  @Test
  void erasingAnEntityPassesOverTheJobsThatNameNone() {
    Tenant acme = nodes.tenant();
    acme.apply(ANN, tags(1)).join();
    acme.setPolicy(TenantPolicy.DEFAULT.maxTagsPerEntity(1)).join();
    // Format 1 left a job's last entity in its notes, and stored no actor.
    String plain = "{\"kind\":\"run-rule\",\"status\":\"done\",\"actor\":\"bob\"}";
    String format1 =
        "{\"kind\":\"run-rule\",\"status\":\"done\",\"notes\":{\"after\":\"" + ANN + "\"}}";
    addFinishedJobs(acme, 1_000, number -> number < 250 ? format1 : plain);
    awaitJob(acme, acme.bulk(Bulk.apply(Search.everything(), Apply.tags("more"))));
    nodes.stop(nodes.first());
    var read = new AtomicLong();
    var counting =
        new ForwardingStore(nodes.openStore()) {
          @Override
          public CompletableFuture<List<StoreKey>> scan(TenantId id, Range range) {
            return super.scan(id, range)
                .whenComplete(
                    (keys, failure) ->
                        read.addAndGet(
                            keys.stream()
                                .filter(key -> key.parts().contains("finished-job"))
                                .count()));
          }
        };
    Tenant other = nodes.startOn(counting, UnaryOperator.identity()).tenant(Nodes.TENANT);

    awaitJob(other, other.eraseEntity(ANN));

    assertThat(read.get()).isBetween(250L, 600L);
    assertErased(sandbox, other);
  }

  @Test
  void theMarkOfAJobWithProblemsIsRestoredAndGoesWithTheJob() throws IOException {
    Tenant acme = nodes.tenant();
    acme.apply(ANN, tags(1)).join();
    acme.setPolicy(TenantPolicy.DEFAULT.maxTagsPerEntity(1)).join();
    awaitJob(acme, acme.bulk(Bulk.apply(Search.everything(), Apply.tags("more"))));
    String backup = Archives.export(acme, Format.NDJSON);
    Tenant restored = nodes.first().tenant("restored");
    restored.files().restore(new ByteArrayInputStream(backup.getBytes(UTF_8)));
    assertThat(Archives.export(restored, Format.NDJSON)).contains("job-with-problems");

    nodes.clock().advance(Duration.ofDays(401));

    eventually(
        () -> completedFuture(everythingIn(sandbox).toString()),
        rows -> !rows.contains("job-with-problems"));
  }

  /** They are older than any other job. */
  private void addFinishedJobs(Tenant tenant, int count, IntFunction<String> data) {
    var documents = new DocumentStore(nodes.openStore().repository(), new Ids(nodes.clock()));
    IntStream.range(0, count)
        .mapToObj(
            number ->
                documents.replace(
                    DocumentKind.FINISHED_JOB,
                    tenant.id(),
                    JobIds.boundary(TestClock.START.minusSeconds(count - number)),
                    null,
                    data.apply(number)))
        .toList()
        .forEach(CompletableFuture::join);
  }

  /** The events and keys that a node reads. */
  private long readsToErase(String tenant, int others) {
    Tenant quiet = nodes.startQuiet().tenant(tenant);
    quiet.apply(ANN, tags(2)).join();
    IntStream.range(0, others)
        .mapToObj(number -> quiet.apply(deal(number), tags(2)))
        .toList()
        .forEach(CompletableFuture::join);
    quiet.apply(ANN, tags(3)).join();
    CompletableFuture<Job> job = quiet.eraseEntity(ANN);
    job.join();
    var reads = new AtomicLong();
    var counting =
        new ForwardingStore(nodes.openStore()) {
          @Override
          public CompletableFuture<LogPage> read(TenantId id, long after, int limit) {
            return super.read(id, after, limit)
                .whenComplete((page, failure) -> reads.addAndGet(page.events().size()));
          }

          @Override
          public CompletableFuture<List<StoreKey>> scan(TenantId id, Range range) {
            return super.scan(id, range)
                .whenComplete((keys, failure) -> reads.addAndGet(keys.size()));
          }
        };
    var node = nodes.startOn(counting, UnaryOperator.identity());
    awaitJob(quiet, job);
    nodes.stop(node);
    assertThat(quiet.events(EventQuery.ALL.entity(ANN)).join().items()).isEmpty();
    return reads.get();
  }

  private static void awaitRemoval(Tenant tenant) {
    eventually(() -> tenant.entity(ANN).thenApply(Entity::tags), List::isEmpty);
  }

  /** Takes events at once, and acknowledges them once it is open. */
  private static final class Receiver implements WebhookSender, EventSink {
    final CompletableFuture<Void> open = new CompletableFuture<>();
    final List<FeedEvent> events = new CopyOnWriteArrayList<>();

    @Override
    public CompletableFuture<Void> check(WebhookUrl url) {
      return CompletableFuture.allOf();
    }

    @Override
    public CompletableFuture<Receipt> send(WebhookUrl url, WebhookSecret secret, FeedEvent event) {
      events.add(event);
      return open.thenApply(unused -> new Receipt.Delivered());
    }

    @Override
    public String name() {
      return "test";
    }

    @Override
    public Instant since() {
      return Instant.EPOCH;
    }

    @Override
    public CompletableFuture<Outcome> publish(List<FeedEvent> batch) {
      events.addAll(batch);
      return completedFuture(new Outcome(0, "it is down"));
    }
  }
}
