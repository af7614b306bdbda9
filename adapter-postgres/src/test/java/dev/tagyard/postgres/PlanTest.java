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
import dev.tagyard.port.DueHint;
import dev.tagyard.port.Range;
import dev.tagyard.port.Scan;
import dev.tagyard.port.ScanKey;
import dev.tagyard.port.Store;
import dev.tagyard.port.TagRepository;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Looks at the plans that a connection has cached, since those are the ones that run. */
class PlanTest {
  private static final TenantId ACME = TenantId.of("acme");
  private static final Pattern INDEX = Pattern.compile("Index (?:Only )?Scan .*?using (\\w+)");

  enum Statistics {
    NONE(0, "SELECT 1"),
    OF_EMPTY_TABLES(0, "ANALYZE TABLES"),
    STALE(300, "SELECT 1"),
    OF_ONE_TAG_AND_ONE_TAGGER(300, "ANALYZE TABLES");

    private final int taggings;
    private final String gathering;

    Statistics(int taggings, String gathering) {
      this.taggings = taggings;
      this.gathering =
          gathering.replace(
              "TABLES",
              "tenants, tags, tag_names, tag_counts, entities, taggings, events, documents, due_hints");
    }
  }

  private final Sandbox sandbox = PostgresFactory.shared().newSandbox();
  private final Store store = sandbox.open();
  private final TestTenant tenant = new TestTenant(store, ACME);
  private final Admin admin = new Admin(sandbox.url());
  private final Lanes oneConnection = new Lanes(admin.lane(), admin.lane(), admin.lane());
  private final TagRepository repository = new PostgresRepository(oneConnection, grown -> {});

  @AfterEach
  void removeSandbox() {
    store.close();
    admin.close();
    sandbox.close();
  }

  @ParameterizedTest
  @EnumSource
  void everyRangeWalksItsScansOwnIndex(Statistics statistics) {
    prepare(statistics);
    for (Scan scan : Scan.values()) {
      List<Range> ranges = shapesOf(scan);
      ranges.forEach(range -> repository.scan(ACME, range).join());
      for (Range range : ranges) {
        String plan = planOf(ScanStatement.of(ACME, range).sql());
        assertThat(indexesIn(plan)).as(plan).singleElement().isIn(rightIndexes(range));
        // Deeper than the limit, a filter could discard any number of entries.
        assertThat(plan.substring(plan.indexOf("Limit"))).doesNotContain("Filter");
        assertThat(plan).doesNotContain("Sort");
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void everyOtherStatementFindsItsRowsByPrimaryKey(Statistics statistics) {
    prepare(statistics);
    runEverythingButScans();

    List<String> statements =
        admin.column("SELECT statement FROM pg_prepared_statements WHERE statement !~ '^SELECT 1'");
    assertThat(statements).hasSizeGreaterThan(20);
    for (String sql : statements) {
      String plan = planOf(sql);
      assertThat(plan).doesNotContain("Seq Scan").doesNotContain("Bitmap");
      assertThat(indexesIn(plan)).as(plan).allMatch(it -> it.matches(".*_pkey|due_hints_by_time"));
      if (!sql.contains("trimmed_through = sequence") && !sql.contains("NOT EXISTS")) {
        assertThat(plan.lines().filter(line -> line.matches(".*Cond: \\(tenant = \\$1\\)")).count())
            .as("only a head, or a document to delete, is found by its tenant alone: %s", plan)
            .isLessThanOrEqualTo(
                indexesIn(plan).stream()
                    .filter(it -> it.matches("(tenants|documents)_pkey"))
                    .count());
      }
    }
  }

  @Test
  void aPlanCachedOnEmptyTablesReadsAFewPagesOnceTheyAreLarge() {
    Range rare = Range.of(Scan.ENTITIES_OF_TAG, Samples.tagId(2).value()).limit(20);
    repository.scan(ACME, rare).join();
    admin.run(
        """
        INSERT INTO taggings (tenant, entity_type, entity_id, tag_id, tagger, status, applied_at, on_end, metadata)
        SELECT 'acme', 'deal', n, 'tag_' || lpad(CASE n WHEN 9999 THEN '2' ELSE '1' END, 26, '0'),
          'ann', 'active', now(), 'remove', '{}'
        FROM generate_series(1, 20000) n""");

    String run =
        explain(
            "(ANALYZE, BUFFERS)",
            ScanStatement.of(ACME, rare).sql(),
            "'acme', '" + Samples.tagId(2) + "', 20");

    assertThat(repository.scan(ACME, rare).join()).hasSize(1);
    assertThat(run).containsPattern("Buffers: shared hit=\\d\\n").doesNotContain("Removed");
  }

  private void prepare(Statistics statistics) {
    if (statistics.taggings > 0) {
      Draft draft = tenant.draft();
      for (int i = 0; i < statistics.taggings; i++) {
        draft.put(Samples.scheduled(Samples.deal("e" + i), 1, "ann"));
      }
      draft.events(statistics.taggings).commit();
    }
    admin.run(statistics.gathering);
  }

  private void runEverythingButScans() {
    var events = new PostgresEventLog(oneConnection, listener -> {});
    Tag tag = Samples.tag(7, "hot", "warm");
    Tagging tagging = Samples.scheduled(Samples.DEAL, 7, "ann");
    Document document = Samples.document("a", "v1");
    var hint = new DueHint(ACME, "jobs", Samples.NOON, "t1");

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
            () -> repository.swapClaim(ACME, null, null),
            () -> repository.tags(ACME, Set.of(tag.id())),
            () -> repository.tagsNamed(ACME, Set.of(tag.name())),
            () -> repository.counts(ACME, Set.of(tag.id())),
            () -> repository.entities(ACME, Set.of(Samples.DEAL)),
            () -> repository.taggings(ACME, Set.of(tagging.key())),
            () -> repository.document(ACME, "job", "a"),
            () -> repository.documents(ACME, "job", "a", 5),
            () -> repository.swapDocument(ACME, new Change<>(document, document)),
            () -> repository.swapDocument(ACME, Change.deleted(document)),
            () -> repository.tenants(null, 5),
            () -> repository.due(Samples.NOON, 5),
            () -> repository.postponeDue(hint, Samples.NOON),
            () -> repository.postponeDue(hint, null),
            () -> events.read(ACME, 0, 5),
            () -> events.trim(ACME, 1),
            () -> repository.purge(ACME, "another"))
        .forEach(call -> call.get().join());
  }

  private void commit(Draft draft) {
    Commit commit = draft.build();
    assertThat(repository.commit(commit).join()).isEqualTo(CommitOutcome.COMMITTED);
    tenant.expect(commit);
  }

  /** Each length of prefix, in both orders, with no bounds, short ones and whole ones. */
  private static List<Range> shapesOf(Scan scan) {
    List<String> key = Collections.nCopies(scan.parts().size(), ScanKey.timePart(Samples.NOON));
    List<Range> ranges = new ArrayList<>();
    for (int fixed = scan.partitionParts(); fixed < key.size(); fixed++) {
      List<String> prefix = key.subList(0, fixed);
      var first = Bound.including(key.get(fixed));
      var whole = new Bound(key.subList(fixed, key.size()), false);
      for (Order order : Order.values()) {
        ranges.add(new Range(scan, prefix, null, null, order, 10));
        ranges.add(new Range(scan, prefix, first, whole, order, 10));
      }
    }
    return ranges;
  }

  private static List<String> rightIndexes(Range range) {
    Scan scan = range.scan();
    if (scan.name().startsWith("DUE") && range.prefix().size() == 4) {
      // With all but the tagger fixed, both indexes hold the same stretch of keys.
      return List.of("scan_due", "scan_due_of_entity");
    }
    return List.of(
        switch (scan) {
          case ENTITIES -> "entities_pkey";
          case OF_ENTITY -> "taggings_pkey";
          default -> "scan_" + scan.name().toLowerCase(Locale.ROOT);
        });
  }

  private static List<String> indexesIn(String plan) {
    return INDEX.matcher(plan).results().map(found -> found.group(1)).toList();
  }

  private String planOf(String sql) {
    long parameters =
        Pattern.compile("\\$\\d+")
            .matcher(sql)
            .results()
            .map(MatchResult::group)
            .distinct()
            .count();
    return explain("", sql, String.join(", ", Collections.nCopies((int) parameters, "NULL")));
  }

  private String explain(String options, String sql, String arguments) {
    String name =
        admin
            .column("SELECT name FROM pg_prepared_statements WHERE statement = $q$" + sql + "$q$")
            .get(0);
    return String.join(
        "\n", admin.column("EXPLAIN " + options + " EXECUTE \"" + name + "\"(" + arguments + ")"));
  }
}
