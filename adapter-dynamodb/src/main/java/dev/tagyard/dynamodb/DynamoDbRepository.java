package dev.tagyard.dynamodb;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toMap;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import dev.tagyard.port.Bound;
import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.Document;
import dev.tagyard.port.DueHint;
import dev.tagyard.port.FlatKeys;
import dev.tagyard.port.Head;
import dev.tagyard.port.Range;
import dev.tagyard.port.ScanKey;
import dev.tagyard.port.TagRepository;
import dev.tagyard.port.TextForm;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The repository's reads; its writes are passed on to their own classes. */
final class DynamoDbRepository implements TagRepository {
  private final Table table;
  private final Heads heads;
  private final Committer committer;
  private final Hints hints;

  DynamoDbRepository(Table table, Heads heads, Committer committer) {
    this.table = table;
    this.heads = heads;
    this.committer = committer;
    this.hints = new Hints(table);
  }

  @Override
  public CompletableFuture<Head> head(TenantId tenant) {
    return heads.read(tenant);
  }

  @Override
  public CompletableFuture<CommitOutcome> commit(Commit commit) {
    return committer.commit(commit);
  }

  @Override
  public CompletableFuture<Head> swapClaim(
      TenantId tenant, @Nullable String expected, @Nullable String next) {
    return heads.swapClaim(tenant, expected, next);
  }

  @Override
  public CompletableFuture<List<Tag>> tags(TenantId tenant, Set<TagId> ids) {
    return get(ids, id -> Layout.tag(tenant, id), item -> item.as(TextForm.TAG));
  }

  @Override
  public CompletableFuture<List<Tag>> tagsNamed(TenantId tenant, Set<TagName> names) {
    // A commit may take a name from its tag between the two reads.
    Predicate<Tag> stillNamed = tag -> tag.names().stream().anyMatch(names::contains);
    return get(names, name -> Layout.owner(tenant, name), Records::ownerIn)
        .thenCompose(owners -> tags(tenant, Set.copyOf(owners)))
        .thenApply(tags -> tags.stream().filter(stillNamed).toList());
  }

  @Override
  public CompletableFuture<Map<TagId, TagCounts>> counts(TenantId tenant, Set<TagId> ids) {
    return get(ids, id -> Layout.count(tenant, id), Records::countsIn)
        .thenApply(
            counts ->
                counts.stream()
                    .filter(count -> !count.getValue().equals(TagCounts.ZERO))
                    .collect(toMap(Map.Entry::getKey, Map.Entry::getValue)));
  }

  @Override
  public CompletableFuture<List<EntitySummary>> entities(TenantId tenant, Set<EntityRef> entities) {
    return get(entities, entity -> Layout.entity(tenant, entity), item -> item.as(TextForm.ENTITY));
  }

  @Override
  public CompletableFuture<List<Tagging>> taggings(TenantId tenant, Set<TaggingKey> keys) {
    return get(keys, key -> Layout.tagging(tenant, key), item -> item.as(TextForm.TAGGING));
  }

  @Override
  public CompletableFuture<List<ScanKey>> scan(TenantId tenant, Range range) {
    return query(
        Layout.slice(tenant, range), item -> Layout.scanKey(range.scan(), range.prefix(), item));
  }

  @Override
  public CompletableFuture<Optional<Document>> document(TenantId tenant, String kind, String id) {
    return table
        .get(Layout.document(tenant, kind, id))
        .thenApply(found -> found.map(item -> item.as(TextForm.DOCUMENT)));
  }

  @Override
  public CompletableFuture<List<Document>> documents(
      TenantId tenant, String kind, @Nullable String afterId, int limit) {
    return query(
        Slice.of(Layout.documents(tenant), limit).within(List.of(kind), after(afterId), null),
        item -> item.as(TextForm.DOCUMENT));
  }

  @Override
  public CompletableFuture<Boolean> swapDocument(TenantId tenant, Change<Document> change) {
    Document before = change.before();
    Write swap =
        Write.change(change, document -> Records.document(tenant, document))
            .onlyIf(before == null ? Condition.NO_ITEM : Condition.is("version", before.version()));
    return table.transact(List.of(swap));
  }

  @Override
  public CompletableFuture<List<TenantId>> tenants(@Nullable TenantId after, int limit) {
    return query(
        Slice.of(Layout.TENANTS, limit)
            .within(List.of(), after(after == null ? null : after.value()), null),
        item -> new TenantId(FlatKeys.split(item.key().sort()).get(0)));
  }

  @Override
  public CompletableFuture<Void> markDue(DueHint hint) {
    return hints.mark(hint);
  }

  @Override
  public CompletableFuture<List<DueHint>> due(Instant until, int limit) {
    return hints.due(until, limit);
  }

  @Override
  public CompletableFuture<Void> postponeDue(DueHint seen, @Nullable Instant next) {
    return hints.postpone(seen, next);
  }

  @Override
  public CompletableFuture<Boolean> purge(TenantId tenant, String version) {
    return heads
        .read(tenant)
        .thenCompose(
            head ->
                head.isEmpty() || !head.version().equals(version)
                    ? completedFuture(true)
                    : new Purge(table, tenant, version).run());
  }

  private <K, V> CompletableFuture<List<V>> get(
      Set<K> ids, Function<K, Key> keyOf, Function<Item, V> reader) {
    return table
        .getAll(ids.stream().map(keyOf).toList())
        .thenApply(items -> items.stream().map(reader).toList());
  }

  private <V> CompletableFuture<List<V>> query(Slice slice, Function<Item, V> reader) {
    return table.query(slice).thenApply(items -> items.stream().map(reader).toList());
  }

  private static @Nullable Bound after(@Nullable String part) {
    return part == null ? null : Bound.excluding(part);
  }
}
