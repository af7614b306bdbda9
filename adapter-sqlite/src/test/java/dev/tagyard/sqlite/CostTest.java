package dev.tagyard.sqlite;

import static dev.tagyard.contract.port.Samples.DEAL;
import static dev.tagyard.contract.port.Samples.deal;
import static dev.tagyard.contract.port.Samples.scheduled;
import static dev.tagyard.contract.port.Samples.tagId;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.port.Draft;
import dev.tagyard.contract.port.Samples;
import dev.tagyard.contract.port.TestTenant;
import dev.tagyard.domain.Order;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.port.Bound;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.TagRepository;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.sqlite.ProgressHandler;

/**
 * Counts the instructions of SQLite's virtual machine, which do not depend on the machine's load.
 */
class CostTest {
  private static final TenantId ACME = TenantId.of("acme");
  private static final int CROWD = 1_000;

  /** Fewer than stepping over the crowd would take. */
  private static final int FEW_INSTRUCTIONS = 500;

  private static final Database DATABASE = Database.inMemory();
  private static final Store STORE = new SqliteStore(DATABASE);
  private static final AtomicInteger INSTRUCTIONS = new AtomicInteger();
  private static final Tagging CENTRE = scheduled(DEAL, CROWD / 2, "ann");

  /** For each part of the central tagging, a crowd of others differ in that part alone. */
  @BeforeAll
  static void crowdTheTenant() {
    Draft draft = new TestTenant(STORE, ACME).draft().events(CROWD);
    for (int i = 0; i < CROWD; i++) {
      draft
          .put(Samples.tag(i, "name-" + i, "alias-" + i))
          .put(Samples.document("doc-" + i, "v1"))
          .put(scheduled(DEAL, i, "ann"))
          .put(scheduled(DEAL, CROWD / 2, (i % 2 == 0 ? "a" : "b") + i))
          .put(scheduled(deal("d" + i), CROWD / 2, "ann"))
          .put(scheduled(deal("0" + i), CROWD / 2, "ann").withStatus(Status.ENDED));
    }
    draft.commit();
    DATABASE.read(CostTest::countInstructions).join();
  }

  @AfterAll
  static void close() {
    STORE.close();
  }

  @Test
  void aShortScanIsCheapWhereverItStarts() {
    for (Range range : everyShapeOfRange()) {
      assertCheap(range, () -> STORE.repository().scan(ACME, range));
    }
  }

  @Test
  void pointReadsAreCheap() {
    TagRepository repository = STORE.repository();

    assertCheap("head", () -> repository.head(ACME));
    assertCheap("tags", () -> repository.tags(ACME, Set.of(tagId(999))));
    assertCheap("names", () -> repository.tagsNamed(ACME, Set.of(TagName.of("alias-999"))));
    assertCheap("counts", () -> repository.counts(ACME, Set.of(tagId(999))));
    assertCheap("entities", () -> repository.entities(ACME, Set.of(deal("d999"))));
    assertCheap("taggings", () -> repository.taggings(ACME, Set.of(CENTRE.key())));
    assertCheap("documents", () -> repository.documents(ACME, Samples.KIND, "doc-5", 2));
    assertCheap("events", () -> STORE.events().read(ACME, CROWD / 2, 2));
  }

  private static void assertCheap(Object what, Supplier<CompletableFuture<?>> call) {
    INSTRUCTIONS.set(0);
    call.get().join();
    assertThat(INSTRUCTIONS.get()).as("%s", what).isBetween(1, FEW_INSTRUCTIONS);
  }

  private static List<Range> everyShapeOfRange() {
    List<StoreKey> keys = new ArrayList<>(StoreKey.allOf(CENTRE));
    keys.addAll(StoreKey.allOf(Samples.tag(5, "name-5", "alias-5")));
    keys.add(new StoreKey(Keyspace.ENTITIES, List.of("deal", "42")));
    keys.add(new StoreKey(Keyspace.TAGGED_ENTITIES, List.of("deal", "42")));
    keys.add(Keyspace.STATEFUL_ENTITIES.key("deal", "42"));
    keys.add(Keyspace.CHILDREN.key(tagId(4).value(), "name-5", tagId(5).value()));
    keys.add(Keyspace.GROUPS.key("heat", tagId(5).value()));
    keys.add(Keyspace.PENDING.key(tagId(5).value(), "deal", "42", "ann"));
    assertThat(keys)
        .map(StoreKey::keyspace)
        .containsExactlyInAnyOrderElementsOf(Keyspace.OF_RECORDS);

    List<Range> ranges = new ArrayList<>();
    for (StoreKey key : keys) {
      for (int fixed = key.keyspace().partitionParts(); fixed < key.parts().size(); fixed++) {
        List<Bound> bounds = boundsAt(key.parts().subList(fixed, key.parts().size()));
        for (Bound low : bounds) {
          for (Bound high : bounds) {
            for (Order order : Order.values()) {
              ranges.add(
                  new Range(key.keyspace(), key.parts().subList(0, fixed), low, high, order, 2));
            }
          }
        }
      }
    }
    return ranges;
  }

  private static List<Bound> boundsAt(List<String> parts) {
    List<Bound> bounds = new ArrayList<>();
    bounds.add(null);
    for (int size = 1; size <= parts.size(); size++) {
      bounds.add(new Bound(parts.subList(0, size), true));
      bounds.add(new Bound(parts.subList(0, size), false));
    }
    return bounds;
  }

  private static boolean countInstructions(Session session) throws SQLException {
    ProgressHandler.setHandler(
        session.connection(),
        1,
        new ProgressHandler() {
          @Override
          protected int progress() {
            INSTRUCTIONS.incrementAndGet();
            return 0;
          }
        });
    return true;
  }
}
