package dev.tagyard.engine.internal.write;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.decision.Records.Agenda;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.entity.EntityType;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.TaggingKey;
import dev.tagyard.domain.tagging.Tally;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.support.Pager;
import dev.tagyard.port.Document;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.TagRepository;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The reads of a {@link Loader} that scan the store. A commit in flight cannot be laid over a range
 * as it can over a record, so they wait for it to land.
 */
final class RangeLoader {
  private final CompletableFuture<Void> landed;
  private final FetchedRecords<Range, List<StoreKey>> wholeScans;
  private final FetchedRecords<Range, List<StoreKey>> pages;
  private final FetchedRecords<Due, Agenda> agendas;
  private final FetchedRecords<TagId, Set<EntityType>> types;
  private final FetchedRecords<DocumentKind, List<Document>> documents;
  private long expectedKeys;

  private record Due(EntityRef entity, Instant now) {}

  RangeLoader(
      Loader.Sources sources, TenantId tenant, CompletableFuture<Void> landed, int partSize) {
    TagRepository repository = sources.repository();
    this.landed = landed;
    this.wholeScans = afterLanding(range -> Pager.scanAll(repository, tenant, range));
    this.pages = afterLanding(range -> repository.scan(tenant, range));
    this.agendas =
        afterLanding(
            due -> new AgendaReader(repository, tenant, due.entity()).read(due.now(), partSize));
    this.types = afterLanding(tag -> TypesReader.read(repository, tenant, tag));
    this.documents = afterLanding(kind -> sources.documents().readAll(kind, tenant));
  }

  Stream<FetchedRecords<?, ?>> all() {
    return Stream.of(wholeScans, pages, agendas, types, documents);
  }

  /** The most keys that the wanted scans can return. */
  long expectedKeys() {
    return expectedKeys;
  }

  /** Called once memory has been reserved for them. */
  void forgetExpectedKeys() {
    expectedKeys = 0;
  }

  List<StoreKey> page(Range range) {
    return pages.one(range).orElseThrow();
  }

  List<Document> documents(DocumentKind kind) {
    return documents.one(kind).orElseThrow();
  }

  Set<EntityType> types(TagId tag) {
    return types.one(tag).orElseThrow();
  }

  Agenda agenda(EntitySummary entity, Instant now) {
    var due = new Due(entity.entity(), now);
    if (!agendas.has(due)) {
      expectKeysOf(entity);
    }
    return agendas.one(due).orElseThrow();
  }

  /** All the keys in these ranges, which hold only the entity's taggings. */
  List<TaggingKey> keysIn(EntitySummary entity, List<Range> ranges) {
    if (!ranges.stream().allMatch(wholeScans::has)) {
      expectKeysOf(entity);
    }
    return wholeScans.get(ranges).values().stream()
        .flatMap(List::stream)
        .map(StoreKey::tagging)
        .toList();
  }

  private void expectKeysOf(EntitySummary entity) {
    expectedKeys += entity.tallies().values().stream().mapToLong(Tally::stored).sum();
  }

  private <K, V> FetchedRecords<K, V> afterLanding(Function<K, CompletableFuture<V>> fetch) {
    return FetchedRecords.each(key -> landed.thenCompose(unused -> fetch.apply(key)));
  }
}
