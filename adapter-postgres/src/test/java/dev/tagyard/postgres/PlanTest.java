package dev.tagyard.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.port.Draft;
import dev.tagyard.contract.port.Samples;
import dev.tagyard.contract.port.TestTenant;
import dev.tagyard.domain.Change;
import dev.tagyard.domain.Order;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.port.Bound;
import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.Document;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.TagRepository;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Looks at the plans that run inside the functions, in a session with no planner settings. */
class PlanTest {
  private static final TenantId ACME = TenantId.of("acme");
  private static final Duration LONG = Duration.ofMinutes(1);
  private static final Pattern INDEX = Pattern.compile("Index (?:Only )?Scan .*?using (\\w+)");
  private static final Pattern BUFFERS = Pattern.compile("Buffers: shared hit=(\\d+)\\n");
  private static final String SEND_PLANS =
      """
      LOAD 'auto_explain';
      SET auto_explain.log_min_duration = 0;
      SET auto_explain.log_nested_statements = on;
      SET auto_explain.log_analyze = on;
      SET auto_explain.log_buffers = on;
      SET auto_explain.log_timing = off;
      SET auto_explain.log_level = notice""";
  private static final String ANALYZE =
      "ANALYZE store_tenants, store_entries, store_taggings, store_events";

  enum Statistics {
    NONE(0, "SELECT 1"),
    OF_EMPTY_TABLES(0, ANALYZE),
    STALE(300, "SELECT 1"),
    OF_ONE_TAG_AND_ONE_TAGGER(300, ANALYZE);

    private final int taggings;
    private final String gathering;

    Statistics(int taggings, String gathering) {
      this.taggings = taggings;
      this.gathering = gathering;
    }
  }

  private final Sandbox sandbox = PostgresFactory.shared().newSandbox();
  private final Store store = sandbox.open();
  private final TestTenant tenant = new TestTenant(store, ACME);
  private final Address address = PostgresUrl.parse(sandbox.url()).address();
  private final List<String> plans = new CopyOnWriteArrayList<>();
  private final ConnectionPool explaining =
      new ConnectionPool(
          Client.VERTX.connector(sandbox.url(), LONG),
          new ConnectionPool.Options(
              1,
              1,
              LONG,
              session -> {
                ((VertxSession) session)
                    .connection()
                    .noticeHandler(notice -> notePlan(notice.getMessage()));
                return session.execute(Statement.of(SEND_PLANS));
              }));
  private final Pools pools = new Pools(explaining, explaining, explaining);
  private final TagRepository repository =
      new PostgresRepository(pools, new Statements(address), grown -> {});

  @AfterEach
  void removeSandbox() {
    store.close();
    explaining.close().join();
    sandbox.close();
  }

  @ParameterizedTest
  @EnumSource
  void everyRangeWalksItsKeyspacesOwnIndex(Statistics statistics) {
    prepare(statistics);
    for (Keyspace keyspace : Keyspace.OF_RECORDS) {
      for (Range range : shapesOf(keyspace)) {
        String plan = planOf(range);

        assertThat(indexesIn(plan))
            .as(plan)
            .containsExactlyInAnyOrder("store_tenants_pkey", indexOf(keyspace));
        if (keyspace.equals(Keyspace.BY_TAGGER) || keyspace.equals(Keyspace.APPLIED_BY_TAGGER)) {
          // These sort and filter one entity's tags, between two ends that the index checks.
          assertThat(plan)
              .containsPattern("Index Cond: .*entity\\) >= .*")
              .containsPattern("Index Cond: .*entity\\) <= .*");
          assertThat(plan.replace("Incremental Sort", "")).doesNotContainPattern("Sort +\\(");
        } else {
          // Deeper than the limit, a filter could discard any number of entries.
          assertThat(plan.substring(plan.indexOf("Limit"))).doesNotContain("Filter");
          assertThat(plan).doesNotContain("Sort");
        }
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void everyOtherFunctionFindsItsRowsByPrimaryKey(Statistics statistics) {
    prepare(statistics);
    runEverythingButScansAndPurges();

    assertThat(plans).hasSizeGreaterThan(20);
    for (String plan : plans) {
      assertThat(plan)
          .doesNotContain("Seq Scan")
          .doesNotContainPattern("Cond: \\(tenant = [^)]*\\)[.a-z0-9]*\\)?\\n");
      assertThat(indexesIn(plan)).as(plan).allMatch(index -> index.endsWith("_pkey"));
    }
  }

  @ParameterizedTest
  @EnumSource
  void aPurgeReadsNoOtherTenantsRows(Statistics statistics) {
    prepare(statistics);
    String version = tenant.draft().oneOfEach(7).commit().next().version();

    assertThat(repository.purge(ACME, version).join()).isTrue();

    assertThat(plans)
        .isNotEmpty()
        .noneMatch(plan -> plan.contains("Seq Scan") || plan.contains("Filter: (tenant"));
  }

  @Test
  void plansCachedOnEmptyTablesReadAFewPagesOnceTheyAreLarge() {
    prepare(Statistics.OF_EMPTY_TABLES);
    List<Range> ranges =
        List.of(
            Range.of(Keyspace.ENTITIES_OF_TAG, Samples.tagId(2).value()).limit(5),
            Range.of(Keyspace.BY_TAGGER, "ann").low(Bound.excluding("deal", "e3")).limit(5),
            Range.of(Keyspace.APPLIED_BY_TAGGER, "ann").order(Order.DESC).limit(5));
    ranges.forEach(this::planOf);
    Draft draft = tenant.draft();
    for (int i = 0; i < 5_000; i++) {
      draft.put(Samples.tagging(Samples.deal("e" + i), i == 999 ? 2 : 1, "ann"));
    }
    draft.commit();

    for (Range range : ranges) {
      String plan = planOf(range);
      int pages =
          Integer.parseInt(BUFFERS.matcher(plan).results().findFirst().orElseThrow().group(1));
      assertThat(pages).as(plan).isLessThan(20);
      tenant.assertScan(range);
    }
  }

  private void prepare(Statistics statistics) {
    if (statistics.taggings > 0) {
      Draft draft = tenant.draft();
      for (int i = 0; i < statistics.taggings; i++) {
        draft.put(Samples.scheduled(Samples.deal("e" + i), 1, "ann"));
      }
      draft.events(statistics.taggings).commit();
    }
    Admin.run(sandbox.url(), statistics.gathering);
  }

  private void runEverythingButScansAndPurges() {
    var events = new PostgresEventLog(pools, new Statements(address), listener -> {});
    Tag tag = Samples.tag(7, "hot", "warm");
    Tagging tagging = Samples.scheduled(Samples.DEAL, 7, "ann");
    Document document = Samples.document("a", "v1");

    commit(tenant.draft().put(tag).put(tagging).put(document).events(2));
    commit(tenant.draft().put(Samples.tag(7, "hot")).put(Samples.shifted(tagging, 5)));
    commit(
        tenant
            .draft()
            .delete(Samples.tag(7, "hot"))
            .delete(Samples.shifted(tagging, 5))
            .delete(Samples.DEAL)
            .delete(document));
    Stream.<Supplier<CompletableFuture<?>>>of(
            () -> repository.tags(ACME, Set.of(tag.id())),
            () -> repository.taggings(ACME, Set.of(tagging.key())),
            () -> repository.swapDocument(ACME, Change.created(document)),
            () -> repository.swapDocument(ACME, new Change<>(document, document)),
            () -> repository.swapDocument(ACME, Change.deleted(document)),
            () -> repository.head(ACME),
            () -> repository.swapClaim(ACME, null, null),
            () -> events.read(ACME, 0, 5),
            () -> events.trim(ACME, 1))
        .forEach(call -> call.get().join());
  }

  private void commit(Draft draft) {
    Commit commit = draft.build();
    assertThat(repository.commit(commit).join()).isEqualTo(CommitOutcome.COMMITTED);
    tenant.expect(commit);
  }

  /** Each length of prefix, in both orders, with no bounds, short ones and whole ones. */
  private static List<Range> shapesOf(Keyspace keyspace) {
    List<String> key =
        keyspace.parts().stream()
            .map(
                part ->
                    part == Keyspace.Part.TAG
                        ? Samples.tagId(1).value()
                        : StoreKey.timePart(Samples.NOON))
            .toList();
    List<Range> ranges = new ArrayList<>();
    for (int fixed = keyspace.partitionParts(); fixed < key.size(); fixed++) {
      List<String> prefix = key.subList(0, fixed);
      var first = Bound.including(key.get(fixed));
      var whole = new Bound(key.subList(fixed, key.size()), false);
      for (Order order : Order.values()) {
        ranges.add(new Range(keyspace, prefix, null, null, order, 10));
        ranges.add(new Range(keyspace, prefix, first, whole, order, 10));
      }
    }
    return ranges;
  }

  private static String indexOf(Keyspace keyspace) {
    if (Keyspace.TAGGING_INDEXES.contains(keyspace)) {
      return "store_" + keyspace.name().replace('-', '_');
    }
    return keyspace.equals(Keyspace.OF_ENTITY) ? "store_taggings_pkey" : "store_entries_pkey";
  }

  private static List<String> indexesIn(String plan) {
    return INDEX.matcher(plan).results().map(found -> found.group(1)).toList();
  }

  private String planOf(Range range) {
    plans.clear();
    repository.scan(ACME, range).join();
    assertThat(plans).hasSize(1);
    return plans.get(0);
  }

  /** Keeps the plans that touch a table. */
  private void notePlan(String plan) {
    if (plan.contains(" on store_") && !plan.contains("Function Scan on store_")) {
      plans.add(plan + "\n");
    }
  }
}
