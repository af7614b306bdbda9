package dev.tagyard.sqlite;

import static dev.tagyard.contract.engine.Outcomes.assertRefused;
import static dev.tagyard.contract.engine.Outcomes.awaitJob;
import static dev.tagyard.contract.engine.Outcomes.awaitSystemJob;
import static dev.tagyard.contract.engine.Outcomes.eventually;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.StoreFactory;
import dev.tagyard.contract.engine.NodeContract;
import dev.tagyard.contract.engine.Nodes;
import dev.tagyard.contract.fault.FaultyStore;
import dev.tagyard.contract.fault.ForwardingStore;
import dev.tagyard.contract.fault.HeldCommit;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.BatchResult;
import dev.tagyard.domain.tagging.BatchStep;
import dev.tagyard.domain.tagging.Remove;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import dev.tagyard.engine.event.EventQuery;
import dev.tagyard.engine.event.Retention;
import dev.tagyard.engine.file.Progress;
import dev.tagyard.engine.internal.write.Receipts;
import dev.tagyard.engine.webhook.CreatedWebhook;
import dev.tagyard.engine.webhook.WebhookEdit;
import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Pace;
import dev.tagyard.port.Range;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.Write;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How idempotency keys meet the write path, which is the same on every store. */
class IdempotencyTest implements NodeContract {
  private static final EntityRef DEAL = EntityRef.of("deal", "42");
  private static final Duration PATIENCE = Duration.ofMinutes(1);
  private static final int COMMIT_BUDGET = 12;

  @Override
  public StoreFactory factory() {
    return new SqliteFactory();
  }

  @Test
  void repeatsThatShareABatchOrFollowOneInFlightMakeOneWrite(Nodes nodes) {
    var store = new FaultyStore(nodes.openStore());
    Tenant acme = quietTenant(nodes, store);
    HeldCommit held = store.holdNextCommit();
    var first = acme.withIdempotencyKey("a").tags().create(TagEdit.named("a"));
    held.arrival().join();

    var later =
        List.of("a", "b", "b").stream()
            .map(name -> acme.withIdempotencyKey(name).tags().create(TagEdit.named(name)))
            .toList();
    var other = acme.withIdempotencyKey("b").tags().create(TagEdit.named("c"));
    held.release();

    assertThat(later.get(0).join()).isEqualTo(first.join());
    assertThat(later.get(2).join()).isEqualTo(later.get(1).join());
    assertRefused(Code.IDEMPOTENCY_KEY_REUSED, other);
  }

  @Test
  void aRepeatFinishesAnInterruptedBatchWithEachItemOnce(Nodes nodes, Tenant elsewhere) {
    List<EntityRef> deals =
        IntStream.range(0, 10).mapToObj(i -> EntityRef.of("deal", "d" + i)).toList();
    List<BatchStep> steps =
        List.of(new BatchStep(Apply.tags("a"), deals), new BatchStep(Remove.tags("a"), deals));
    var store = new Limited(nodes.openStore(), 3);

    List<BatchResult> first = quietTenant(nodes, store).withIdempotencyKey("k").batch(steps).join();
    List<BatchResult> again = elsewhere.withIdempotencyKey("k").batch(steps).join();

    assertThat(first.stream().filter(result -> result.refusal() == null)).hasSizeBetween(1, 19);
    assertThat(again).hasSize(20).allMatch(result -> result.refusal() == null);
    elsewhere.withIdempotencyKey("k").batch(steps).join();
    assertThat(elsewhere.events(EventQuery.ALL.types("tagging.*")).join().items()).hasSize(20);
    assertThat(elsewhere.files().check(Progress.NONE).differences()).isEmpty();
  }

  /** The fourth commit would start the job, and the third closes the tenant. */
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3})
  void aRepeatFinishesAnInterruptedErasureAndErasesOnlyOnce(int commits, Nodes nodes, Tenant acme) {
    acme.apply(DEAL, Apply.tags("old")).join();
    var store = new Limited(nodes.openStore(), commits);
    assertRefused(
        Code.STORE_UNAVAILABLE, quietTenant(nodes, store).withIdempotencyKey("k").erase());
    boolean closed = commits == 3;
    if (closed) {
      nodes.clock().advance(Duration.ofMinutes(2));
      eventually(() -> store.head(acme.id()), head -> head.isEmpty());
      acme.apply(DEAL, Apply.tags("new")).join();
    }

    awaitSystemJob(nodes.first(), acme.withIdempotencyKey("k").erase());

    assertThat(acme.entity(DEAL).join().tagNames()).isEqualTo(closed ? List.of("new") : List.of());
  }

  @Test
  void theKeyIsReadInTheSameRoundAsTheEntity(Nodes nodes) {
    var entityAsked = new CompletableFuture<Void>();
    var receiptAsked = new CompletableFuture<Void>();
    var store =
        new ForwardingStore(nodes.openStore()) {
          @Override
          public CompletableFuture<Map<StoreKey, String>> get(
              TenantId tenant, Keyspace keyspace, Set<StoreKey> keys) {
            if (!Set.of(Keyspace.ENTITIES, Receipts.STORED).contains(keyspace)) {
              return super.get(tenant, keyspace, keys);
            }
            (keyspace.equals(Keyspace.ENTITIES) ? entityAsked : receiptAsked).complete(null);
            return CompletableFuture.allOf(entityAsked, receiptAsked)
                .thenCompose(both -> super.get(tenant, keyspace, keys));
          }
        };

    assertThat(quietTenant(nodes, store).withIdempotencyKey("k").apply(DEAL, Apply.tags("a")))
        .succeedsWithin(PATIENCE);
  }

  @Test
  void nothingThatACallerWroteIsStoredWithAKey(Nodes nodes) {
    var store = new Limited(nodes.openStore(), Integer.MAX_VALUE);
    Tenant acme = quietTenant(nodes, store).as("private.caller");
    EntityRef person = EntityRef.of("private.type", "private.id");
    Apply apply =
        Apply.tags("private.tag").by("private.tagger").metadata(JsonText.of("{\"private.a\":1}"));
    var refused = new BatchStep(Apply.tags("tag_" + "0".repeat(26)), List.of(person));

    acme.withIdempotencyKey("private.1").apply(person, apply).join();
    assertThat(acme.withIdempotencyKey("private.2").batch(List.of(refused)).join().get(0).refusal())
        .isNotNull();
    acme.withIdempotencyKey("private.3").removeTagger("private.tagger").join();
    CreatedWebhook hook =
        acme.withIdempotencyKey("private.4")
            .webhooks()
            .create(WebhookEdit.to("https://private.example"))
            .join();

    assertThat(store.commits.stream().flatMap(commit -> receiptWrites(commit).stream()))
        .hasSize(8)
        .allSatisfy(
            write ->
                assertThat(write.key().parts() + write.value())
                    .doesNotContain("private.", hook.secret().value()));
  }

  @Test
  void manyExpiredKeysAreDeletedInCommitsOfABoundedSize(Nodes nodes) {
    var store = new Limited(nodes.openStore(), Integer.MAX_VALUE);
    Tenant acme = nodes.startOn(store, settings -> settings).tenant(Nodes.TENANT);
    IntStream.range(0, 40)
        .mapToObj(i -> acme.withIdempotencyKey("k" + i).forget(DEAL))
        .toList()
        .forEach(CompletableFuture::join);
    store.commits.clear();

    nodes.clock().advance(Duration.ofHours(24));
    eventually(() -> store.scan(acme.id(), Range.of(Receipts.EXPIRIES)), List::isEmpty);

    assertThat(store.commits)
        .map(IdempotencyTest::receiptWrites)
        .allMatch(writes -> writes.size() <= COMMIT_BUDGET);
    assertThat(store.commits.stream().flatMap(commit -> receiptWrites(commit).stream()))
        .filteredOn(write -> write.key().keyspace().equals(Receipts.STORED))
        .hasSize(40)
        .allMatch(Write::isDelete);
  }

  @Test
  void aJobOutlivesAShortRetentionForAsLongAsItsKey(Nodes nodes) {
    Store store = nodes.openStore();
    Tenant acme =
        nodes
            .start(settings -> settings.retention(Retention.of(Duration.ofHours(1))))
            .tenant(Nodes.TENANT);
    acme.apply(DEAL, Apply.tags("a")).join();
    Job first = awaitJob(acme, acme.withIdempotencyKey("k").tags().delete("a"));

    Instant now = nodes.clock().advance(Duration.ofHours(23));
    eventually(() -> store.repository().due(now, 10), List::isEmpty);

    assertThat(acme.withIdempotencyKey("k").tags().delete("a").join()).isEqualTo(first);
  }

  private static Tenant quietTenant(Nodes nodes, Store store) {
    return nodes.startOn(store, Tagyard.Builder::withoutBackgroundWork).tenant(Nodes.TENANT);
  }

  private static List<Write> receiptWrites(Commit commit) {
    return commit.changes().entries().stream()
        .filter(
            write -> Set.of(Receipts.STORED, Receipts.EXPIRIES).contains(write.key().keyspace()))
        .toList();
  }

  /** A store with small commits, which takes only so many, and keeps them. */
  private static final class Limited extends ForwardingStore {
    final List<Commit> commits = new CopyOnWriteArrayList<>();
    private final AtomicInteger left;

    Limited(Store store, int commits) {
      super(store);
      this.left = new AtomicInteger(commits);
    }

    @Override
    public Pace pace() {
      return new Pace(COMMIT_BUDGET, super.pace().duePoll(), super.pace().logPoll());
    }

    @Override
    public CompletableFuture<CommitOutcome> commit(Commit commit) {
      if (left.getAndDecrement() <= 0) {
        return completedFuture(CommitOutcome.UNAVAILABLE);
      }
      commits.add(commit);
      return super.commit(commit);
    }
  }
}
