package dev.tagyard.contract.engine.file;

import static dev.tagyard.contract.engine.Outcomes.awaitJob;
import static dev.tagyard.contract.engine.Outcomes.awaitSystemJob;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.contract.engine.NodeContract;
import dev.tagyard.contract.engine.Nodes;
import dev.tagyard.contract.fault.ForwardingStore;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.rule.Action;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import dev.tagyard.engine.file.Format;
import dev.tagyard.engine.file.Progress;
import dev.tagyard.port.Head;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreKey;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Export and check read a tenant that is in use as it was at one sequence. */
public interface SnapshotContract extends NodeContract {
  @Test
  default void aBackupOfATenantInUseIsOneOfItsStates(Nodes nodes) throws IOException {
    exportAmongWrites(nodes, Format.NDJSON);
  }

  @Test
  default void aCsvExportOfATenantInUseIsOneOfItsStates(Nodes nodes) throws IOException {
    exportAmongWrites(nodes, Format.CSV);
  }

  @Test
  default void aWriterThatNeverRestsIsAskedToWait(Nodes nodes) throws IOException {
    Tenant acme = nodes.startQuiet().tenant("acme");
    acme.apply(Archives.DEAL, Apply.tags("a")).join();
    var writes = new AtomicInteger();
    Store store = nodes.openStore();
    Store restless =
        new ForwardingStore(store) {
          @Override
          public CompletableFuture<Head> head(TenantId tenant) {
            // It may be called on the store's own thread, so it must not block.
            return super.head(tenant)
                .thenCompose(
                    head ->
                        tenant.equals(acme.id()) && head.claim() == null
                            ? acme.putState(Archives.DEAL, state(writes.incrementAndGet()))
                                .thenCompose(written -> super.head(tenant))
                            : CompletableFuture.completedFuture(head));
          }
        };

    String backup = Archives.backup(reader(nodes, restless));

    assertThat(backup).contains(state(writes.get()).text()).isEqualTo(Archives.backup(acme));
    assertThat(store.repository().head(acme.id()).join().claim()).isNull();
  }

  @ParameterizedTest(name = "and on {0} other entities")
  @ValueSource(ints = {0, 100})
  default void aBackupHoldsWhatARulesJobChangesWithoutAnEvent(int others, Nodes nodes)
      throws IOException {
    Tenant acme = nodes.startQuiet().tenant("acme");
    acme.putState(Archives.DEAL, state(10)).join();
    IntStream.range(0, others)
        .mapToObj(i -> acme.putState(EntityRef.of("other", "e" + i), state(10)))
        .toList()
        .forEach(CompletableFuture::join);
    // The rule's tag is not there to remove, so the entity only notes that the rule holds.
    acme.tags().create(TagEdit.named("small")).join();
    CompletableFuture<Job> job =
        acme.rules().save(Rule.when("big", "state.n > 9", Action.remove("small")));
    job.join();
    var ran = new AtomicBoolean();
    Store slow =
        new ForwardingStore(nodes.openStore()) {
          @Override
          public CompletableFuture<List<StoreKey>> scan(TenantId tenant, Range range) {
            // The entity has been read by now.
            if (range.keyspace().equals(Keyspace.OF_ENTITY) && !ran.getAndSet(true)) {
              awaitJob(nodes.tenant(), job);
            }
            return super.scan(tenant, range);
          }
        };

    String backup = Archives.backup(reader(nodes, slow));

    assertThat(backup).contains("\"holdingRules\":[\"big").isEqualTo(Archives.backup(acme));
  }

  @Test
  default void aMergeOrASavedRuleDoesNotMakeAnExportReadEverythingAgain(Nodes nodes)
      throws IOException {
    Tenant acme = nodes.startQuiet().tenant("acme");
    acme.apply(Archives.DEAL, Apply.tags("a", "b", "c")).join();
    var walks = new AtomicInteger();
    Store busy =
        new ForwardingStore(nodes.openStore()) {
          @Override
          public CompletableFuture<List<StoreKey>> scan(TenantId tenant, Range range) {
            // The tags have been read by now.
            if (range.keyspace().equals(Keyspace.ENTITIES) && walks.incrementAndGet() == 1) {
              acme.tags().merge("a", "b").join();
              acme.rules().save(Rule.when("big", "state.n > 9", Action.apply("c"))).join();
            }
            return super.scan(tenant, range);
          }
        };

    String backup = Archives.backup(reader(nodes, busy));

    assertThat(backup).contains("\"mergingInto\":\"tag_").isEqualTo(Archives.backup(acme));
    assertThat(walks).hasValue(1);
  }

  @Test
  default void aTenantThatIsErasedDuringItsExportIsRefused(Nodes nodes) {
    Tenant acme = nodes.tenant();
    acme.apply(Archives.DEAL, Apply.tags("a")).join();
    var file = new ByteArrayOutputStream();
    var erased = new AtomicBoolean();
    Progress eraser =
        (tenant, records) -> {
          if (!erased.getAndSet(true)) {
            awaitSystemJob(nodes.first(), acme.erase());
            acme.apply(Archives.DEAL, Apply.tags("b", "c")).join();
          }
        };

    assertThatThrownBy(() -> acme.files().export(Format.NDJSON, file, eraser))
        .hasMessageContaining("tenant 'acme' was erased or restored");
    assertThat(file.size()).isZero();
  }

  @Test
  default void checkFindsNothingInASoundTenantInUse(Nodes nodes) {
    var churn = new Churn(nodes.startQuiet().tenant("acme"), nodes.clock());

    assertThat(
            Archives.differences(
                reader(nodes, Churn.interleaved(nodes.openStore(), 7, churn::step))))
        .isEmpty();
    assertThat(churn.step()).as("a write was left over").isFalse();
  }

  @Test
  default void checkFindsWhatIsWrongInATenantInUse(Nodes nodes) {
    var churn = new Churn(nodes.startQuiet().tenant("acme"), nodes.clock());
    Predicate<StoreKey> lost =
        key -> key.keyspace().equals(Keyspace.BY_TAGGER) && key.entity().equals(Churn.deal(3));
    Store damaged =
        new ForwardingStore(Churn.interleaved(nodes.openStore(), 7, churn::step)) {
          @Override
          public CompletableFuture<List<StoreKey>> scan(TenantId tenant, Range range) {
            return super.scan(tenant, range)
                .thenApply(keys -> keys.stream().filter(lost.negate()).toList());
          }

          @Override
          public CompletableFuture<Map<TagId, TagCounts>> counts(TenantId tenant, Set<TagId> ids) {
            return super.counts(tenant, ids).thenApply(SnapshotContract::withRareTagsMiscounted);
          }
        };

    assertThat(Archives.differences(reader(nodes, damaged)))
        .contains("the counts of 'new' are 1 entities and 9 taggings, and it has 1 and 1")
        .filteredOn(difference -> !difference.contains("and 9 taggings"))
        .hasSize(3)
        .allMatch(difference -> difference.startsWith("the index by-tagger lacks [ann, deal, 3,"));
  }

  private static Map<TagId, TagCounts> withRareTagsMiscounted(Map<TagId, TagCounts> counts) {
    Map<TagId, TagCounts> wrong = new HashMap<>(counts);
    wrong.replaceAll((tag, real) -> real.taggings() == 1 ? new TagCounts(1, 9) : real);
    return wrong;
  }

  private static void exportAmongWrites(Nodes nodes, Format format) throws IOException {
    Tenant acme = nodes.startQuiet().tenant("acme");
    var churn = new Churn(acme, nodes.clock());
    List<String> states = new ArrayList<>();
    Runnable write =
        () -> {
          try {
            if (churn.step()) {
              states.add(Archives.export(acme, format));
            }
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        };

    String file =
        Archives.export(reader(nodes, Churn.interleaved(nodes.openStore(), 4, write)), format);

    assertThat(states).hasSizeGreaterThan(5).contains(file);
  }

  private static Tenant reader(Nodes nodes, Store store) {
    return nodes.startOn(store, Tagyard.Builder::withoutBackgroundWork).tenant("acme");
  }

  private static JsonText state(int number) {
    return JsonText.of("{\"n\":" + number + "}");
  }
}
