package dev.tagyard.contract.port;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.domain.Order;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.port.Document;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.LogPage;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.TagRepository;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Compares what a store answers with what its tenant should hold. */
final class Audit {
  private static final int ALL = 100_000;

  private final TestTenant tenant;
  private final ExpectedRecords records;
  private final TagRepository repository;
  private final TenantId id;

  Audit(TestTenant tenant, ExpectedRecords records) {
    this.tenant = tenant;
    this.records = records;
    this.repository = tenant.repository();
    this.id = tenant.id();
  }

  /** The head comes last, so that a store cannot rely on its being read first. */
  void checkAll() {
    checkRecords();
    checkCounts();
    checkDocuments();
    checkEntries();
    checkScans();
    assertThat(tenant.read(records.head.sequence(), 1))
        .as("the end of the log")
        .isEqualTo(new LogPage(records.floor, List.of()));
    assertThat(tenant.eventsAfter(0)).as("the log").isEqualTo(records.events);
    assertThat(tenant.head()).as("the head").isEqualTo(records.head);
  }

  private void checkRecords() {
    Set<TagName> names =
        records.tags.mentioned().stream().flatMap(tag -> tag.names().stream()).collect(toSet());
    checkSame("tags", repository.tags(id, records.tags.mentionedKeys()), records.tags);
    checkSame("tags by name", repository.tagsNamed(id, names), records.tags);
    checkSame(
        "entities", repository.entities(id, records.entities.mentionedKeys()), records.entities);
    checkSame(
        "taggings", repository.taggings(id, records.taggings.mentionedKeys()), records.taggings);
  }

  /** Compares hash sets, since AssertJ's matching in any order takes quadratic time. */
  private static <V> void checkSame(
      String what, CompletableFuture<List<V>> read, Table<?, V> table) {
    List<V> found = read.join();
    assertThat(new HashSet<>(found)).as(what).isEqualTo(new HashSet<>(table.held()));
    assertThat(found).as(what).hasSameSizeAs(table.held());
  }

  private void checkCounts() {
    Set<TagId> counted =
        records.entities.mentioned().stream()
            .flatMap(entity -> entity.activeTags().stream())
            .collect(toSet());
    assertThat(repository.counts(id, counted).join()).as("counts").isEqualTo(records.counts());
  }

  private void checkDocuments() {
    for (String kind :
        records.documents.mentioned().stream().map(Document::kind).collect(toSet())) {
      List<Document> expected =
          records.documents.held().stream()
              .filter(document -> document.kind().equals(kind))
              .sorted(comparing(Document::id, Text::compare))
              .toList();
      assertThat(repository.documents(id, kind, null, ALL).join())
          .as("documents of the kind %s", kind)
          .isEqualTo(expected);
    }
  }

  private void checkEntries() {
    Map<StoreKey, String> found = new HashMap<>();
    records.mentionedEntries.stream()
        .filter(key -> key.keyspace().hasValues())
        .collect(groupingBy(StoreKey::keyspace, toSet()))
        .forEach((scan, keys) -> found.putAll(repository.get(id, scan, keys).join()));
    Map<StoreKey, String> expected = new HashMap<>(records.entries);
    expected.keySet().removeIf(key -> !key.keyspace().hasValues());
    assertThat(found).as("entries").isEqualTo(expected);
  }

  /** Reads the first and the last partition of each scan, which keeps an emulator's run short. */
  private void checkScans() {
    List<StoreKey> held = records.heldKeys();
    Map<Keyspace, List<StoreKey>> mentioned =
        records.mentionedKeys().stream().collect(groupingBy(StoreKey::keyspace));
    mentioned.values().stream()
        .flatMap(keys -> Stream.of(keys.get(0), keys.get(keys.size() - 1)))
        .map(Audit::partitionOf)
        .distinct()
        .forEach(
            range ->
                assertThat(tenant.scan(range))
                    .as("%s", range)
                    .isEqualTo(ExpectedRecords.select(held, range)));
  }

  private static Range partitionOf(StoreKey key) {
    List<String> prefix = key.parts().subList(0, key.keyspace().partitionParts());
    return new Range(key.keyspace(), prefix, null, null, Order.ASC, ALL);
  }
}
