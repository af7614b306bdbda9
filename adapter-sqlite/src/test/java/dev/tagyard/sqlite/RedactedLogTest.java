package dev.tagyard.sqlite;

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
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.StoreFactory;
import dev.tagyard.contract.engine.NodeContract;
import dev.tagyard.contract.engine.Nodes;
import dev.tagyard.contract.engine.file.Archives;
import dev.tagyard.contract.fault.ForwardingStore;
import dev.tagyard.domain.Change;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.search.Search;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import dev.tagyard.engine.event.EventQuery;
import dev.tagyard.engine.event.Follower;
import dev.tagyard.engine.file.Format;
import dev.tagyard.engine.file.Progress;
import dev.tagyard.engine.file.StoreFollower;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreKey;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever reads the log stays right when an erasure overtakes it. */
class RedactedLogTest implements NodeContract {
  @Override
  public StoreFactory factory() {
    return new SqliteFactory();
  }

  @Test
  void anIndexThatLagsLosesWhatWasErased(Nodes nodes) {
    Tenant acme = fill(nodes.tenant());
    Tagyard other = nodes.startQuiet();
    Tenant lagging = other.tenant(Nodes.TENANT);
    Search search = Search.where("t0").counted();
    eventually(() -> lagging.entities(search), page -> other.stats().indexedTenants() > 0);
    assertThat(lagging.entities(search).join().total()).isEqualTo(3);

    erase(acme);

    assertThat(lagging.entities(search).join().items()).containsExactly(deal(1));
    assertThat(acme.entities(search).join().items()).containsExactly(deal(1));
  }

  @Test
  void aStreamIsNotServedEventsThatWereCachedBefore(Nodes nodes) {
    Tenant acme = fill(nodes.tenant());
    Tenant other = nodes.startQuiet().tenant(Nodes.TENANT);
    try (Follower earlier = other.follow(EventQuery.ALL).join()) {
      assertThat(earlier.next().join().items().toString()).contains(ID);

      erase(acme);

      try (Follower later = other.follow(EventQuery.ALL).join()) {
        assertThat(later.next().join().items().toString()).contains("erased-").doesNotContain(ID);
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void anExportThatIsOvertakenHoldsNothingOfIt(Format format, Nodes nodes) throws IOException {
    Tenant acme = fill(nodes.tenant());
    // By the time that it reads the documents, it has read every record and event.
    Tenant reader = overtaken(nodes, "documents", () -> erase(acme));

    assertThat(Archives.export(reader, format))
        .doesNotContain(ID, "private")
        .isEqualTo(Archives.export(acme, format));
  }

  @Test
  void anExportFinishesThoughErasuresKeepComing(Nodes nodes) throws IOException {
    Tenant acme = fill(nodes.tenant());
    var repository = nodes.openStore().repository();
    List<Job> erasures = new CopyOnWriteArrayList<>();
    Runnable eraseAnother =
        () -> {
          Job job = acme.eraseEntity(deal(erasures.size())).join();
          erasures.add(job);
          eventually(
              () -> repository.document(acme.id(), "running-job", job.id()),
              running -> running.map(stored -> stored.data().contains("wait-until")).orElse(true));
        };
    Store slow =
        new ForwardingStore(nodes.openStore()) {
          @Override
          public CompletableFuture<List<StoreKey>> scan(TenantId tenant, Range range) {
            return (range.keyspace().equals(Keyspace.ENTITIES)
                    ? CompletableFuture.runAsync(eraseAnother)
                    : CompletableFuture.allOf())
                .thenCompose(unused -> super.scan(tenant, range));
          }
        };
    Tenant reader =
        nodes.startOn(slow, Tagyard.Builder::withoutBackgroundWork).tenant(Nodes.TENANT);

    assertThat(Archives.export(reader, Format.CSV)).contains(ID).doesNotContain("deal");

    assertThat(erasures).hasSizeGreaterThan(1);
    nodes.clock().advance(Duration.ofSeconds(1));
    erasures.forEach(job -> awaitJob(acme, CompletableFuture.completedFuture(job)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"by-tagger", "history-ends"})
  void aCheckThatIsOvertakenFindsNothing(String keyspace, Nodes nodes) {
    Tenant acme = fill(nodes.tenant());
    Tenant reader = overtaken(nodes, keyspace, () -> erase(acme));

    assertThat(reader.files().check(Progress.NONE).differences()).isEmpty();
    assertThat(acme.entity(ANN).join().tags()).as("after the erasure").isEmpty();
  }

  @ParameterizedTest(name = "restarted: {0}")
  @ValueSource(booleans = {false, true})
  void aFollowerCarriesRedactions(boolean restarted, Nodes nodes, Sandbox other)
      throws IOException {
    try (var targets = new Nodes(other)) {
      Tagyard target = targets.startQuiet();
      Tenant acme = fill(nodes.tenant());
      StoreFollower follower = nodes.first().files().followInto(target, Progress.NONE);
      follower.catchUp(copy -> {});
      assertThat(everythingIn(other)).anyMatch(row -> row.contains(ID));

      erase(acme);
      acme.apply(deal(2), tags(1)).join();

      follower = restarted ? nodes.first().files().followInto(target, Progress.NONE) : follower;
      assertThat(follower.catchUp(copy -> {}).failedTenants()).isZero();
      assertThat(follower.catchUp(copy -> {}).isZero()).isTrue();
      Tenant copy = target.tenant(Nodes.TENANT);
      assertErased(other, copy);
      assertThat(Archives.export(copy, Format.NDJSON))
          .isEqualTo(Archives.export(acme, Format.NDJSON));
    }
  }

  @Test
  void aBackupMadeMidwayFinishesTheErasureWhereItIsRestored(Nodes nodes, Sandbox other)
      throws IOException {
    Tenant acme = fill(nodes.startQuiet().tenant(Nodes.TENANT));
    CompletableFuture<Job> job = acme.eraseEntity(ANN);
    var reached = new CompletableFuture<Void>();
    nodes.startOn(
        new ForwardingStore(nodes.openStore()) {
          @Override
          public CompletableFuture<Void> replace(TenantId tenant, List<Change<Envelope>> changes) {
            reached.complete(null);
            return new CompletableFuture<>();
          }
        },
        UnaryOperator.identity());
    reached.join();
    acme.apply(ANN, tags(2)).join(); // A restore puts these in one chunk with earlier events.
    byte[] backup = Archives.export(acme, Format.NDJSON).getBytes(UTF_8);

    try (var targets = new Nodes(other)) {
      Tenant restored = targets.tenant();
      restored.files().restore(new ByteArrayInputStream(backup));
      awaitJob(restored, job);

      assertThat(restored.events(EventQuery.ALL.entity(ANN)).join().items()).hasSize(2);
      assertThat(restored.events(EventQuery.ALL.types("entity.*")).join().items())
          .singleElement()
          .matches(event -> event.isRedacted());
      assertThat(restored.files().check(Progress.NONE).differences()).isEmpty();
    }
  }

  private static Tenant fill(Tenant acme) {
    acme.apply(ANN, tags(40).metadata(PRIVATE)).join();
    acme.as(ID).apply(deal(0), tags(2).metadata(PRIVATE)).join();
    acme.apply(deal(1), tags(2)).join();
    return acme;
  }

  private static void erase(Tenant acme) {
    List.of(acme.eraseEntity(ANN), acme.eraseTagger(ID)).forEach(job -> awaitJob(acme, job));
  }

  /** A tenant on a node whose first scan of a keyspace waits for an erasure. */
  private static Tenant overtaken(Nodes nodes, String keyspace, Runnable erasure) {
    var begun = new AtomicBoolean();
    Store slow =
        new ForwardingStore(nodes.openStore()) {
          @Override
          public CompletableFuture<List<StoreKey>> scan(TenantId tenant, Range range) {
            boolean waits =
                !tenant.isSystem()
                    && range.keyspace().name().equals(keyspace)
                    && !begun.getAndSet(true);
            return (waits ? CompletableFuture.runAsync(erasure) : CompletableFuture.allOf())
                .thenCompose(unused -> super.scan(tenant, range));
          }
        };
    return nodes.startOn(slow, Tagyard.Builder::withoutBackgroundWork).tenant(Nodes.TENANT);
  }
}
