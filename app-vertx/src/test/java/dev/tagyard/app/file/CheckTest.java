package dev.tagyard.app.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.contract.engine.TestClock;
import dev.tagyard.contract.engine.file.Archives;
import dev.tagyard.contract.fault.ForwardingStore;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import dev.tagyard.engine.file.CsvImport;
import dev.tagyard.engine.file.Format;
import dev.tagyard.engine.file.Progress;
import dev.tagyard.engine.file.TenantCheck;
import dev.tagyard.port.Document;
import dev.tagyard.port.Head;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreException;
import dev.tagyard.port.StoreKey;
import dev.tagyard.sqlite.SqliteStore;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;

class CheckTest {
  private final Distorted store = new Distorted(SqliteStore.open("sqlite::memory:"));
  @AutoClose private final Tagyard node = Tagyard.on(store).clock(new TestClock()).build();

  /** Shows keys and records as a damaged store would. */
  private static final class Distorted extends ForwardingStore {
    volatile Predicate<StoreKey> lost = key -> false;
    volatile UnaryOperator<String> garbled = text -> text;
    volatile UnaryOperator<String> history = text -> text;

    Distorted(Store store) {
      super(store);
    }

    @Override
    public CompletableFuture<List<StoreKey>> scan(TenantId tenant, Range range) {
      return super.scan(tenant, range)
          .thenApply(keys -> keys.stream().filter(lost.negate()).toList());
    }

    @Override
    public CompletableFuture<List<Document>> documents(
        TenantId tenant, String kind, @Nullable String afterId, int limit) {
      return super.documents(tenant, kind, afterId, limit)
          .thenApply(page -> page.stream().map(this::garble).toList());
    }

    @Override
    public CompletableFuture<List<EntitySummary>> entities(
        TenantId tenant, Set<EntityRef> entities) {
      return super.entities(tenant, entities)
          .thenApply(page -> page.stream().map(this::garble).toList());
    }

    private Document garble(Document sound) {
      return new Document(sound.kind(), sound.id(), sound.version(), garbled.apply(sound.data()));
    }

    private EntitySummary garble(EntitySummary sound) {
      return new EntitySummary(
          sound.entity(),
          sound.tallies(),
          sound.state() == null ? null : JsonText.of(garbled.apply(sound.state().text())),
          sound.holdingRules(),
          sound.dueAt(),
          sound.updatedAt(),
          sound.latestEventId(),
          history.apply(sound.recentEvents()));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "amount > 9 | amount >  | the rule 'big' cannot be read",
        "tag_0      | tag_7     | the rule 'big' names the tag tag_7",
        "https:     | ftp:      | the webhook 'whk_",
        "run-rule   | run-ruler | the finished-job 'job_",
        ":500       | :true     | the policy 'policy' cannot be read",
        "Zoë        | \"Zoë      | the state of deal:42 is not"
      })
  void aDamagedStateOrDocumentIsNamed(String sound, String damaged, String difference) {
    Tenant acme = Archives.fill(node, "acme");
    store.garbled = text -> text.replace(sound, damaged);

    assertThat(acme.files().check(Progress.NONE).differences())
        .singleElement()
        .asString()
        .startsWith(difference);
  }

  @ParameterizedTest
  @FieldSource("dev.tagyard.port.Keyspace#OF_RECORDS")
  void aKeyThatAnyScanHasLostIsNamed(Keyspace keyspace) {
    Tenant acme = Archives.fill(node, "acme");
    acme.tags().create(TagEdit.named("urgent").parent("due")).join();
    store.lost = key -> key.keyspace().equals(keyspace) && !key.parts().contains("vip");

    assertThat(acme.files().check(Progress.NONE).differences())
        .anyMatch(difference -> difference.startsWith("the index " + keyspace + " lacks"));
  }

  @Test
  void aHistoryThatDiffersFromTheLogIsNamed() {
    Tenant acme = node.tenant("acme");
    acme.apply(Archives.DEAL, Apply.tags("a")).join();

    store.history = text -> "1";

    assertThat(acme.files().check(Progress.NONE).differences())
        .containsExactly(
            "the history of deal:42 lists event 1, which is not about it",
            "the history of deal:42 lacks event 2");
  }

  @Test
  void anEntityOfManyPagesIsReadWhole() throws IOException {
    Tenant acme = node.tenant("acme");
    String rows = IntStream.range(0, 4_100).mapToObj(i -> "b,1,hot," + i + "\n").collect(joining());
    String file = "entity_type,entity_id,tag,tagger\na,1,hot\nc,1,hot\n" + rows;
    acme.files().importCsv(new ByteArrayInputStream(file.getBytes(UTF_8)), CsvImport.DEFAULTS);

    assertThat(acme.files().check(Progress.NONE).outcome()).isEqualTo(TenantCheck.Outcome.CLEAN);
    assertThat(Archives.export(acme, Format.CSV).lines()).hasSize(4_103).doesNotHaveDuplicates();
  }

  @Test
  void aTenantThatCannotBeCaughtUpWithIsNotCalledCleanOrDamaged() {
    Tenant acme = node.tenant("acme");
    acme.apply(Archives.DEAL, Apply.tags("a")).join();
    var writes = new AtomicInteger();
    Store readOnly =
        new ForwardingStore(store) {
          @Override
          public CompletableFuture<Head> head(TenantId tenant) {
            // It may be called on the store's own thread, so it must not block.
            return acme.putState(Archives.DEAL, Map.of("n", writes.incrementAndGet()))
                .thenCompose(written -> super.head(tenant));
          }

          @Override
          protected <T> CompletableFuture<T> aroundWrite(Supplier<CompletableFuture<T>> call) {
            return CompletableFuture.failedFuture(new StoreException("it is read-only"));
          }
        };

    try (Tagyard reader =
        Tagyard.on(readOnly).clock(new TestClock()).withoutBackgroundWork().build()) {
      Tenant busy = reader.tenant("acme");
      assertThat(busy.files().check(Progress.NONE).outcome()).isEqualTo(TenantCheck.Outcome.BUSY);
      assertThatThrownBy(() -> Archives.export(busy, Format.CSV))
          .hasMessageContaining("changes faster than it can be read");
    }
  }
}
