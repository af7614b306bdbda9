package dev.tagyard.dynamodb;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toMap;

import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Bound;
import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.DueHint;
import dev.tagyard.port.Head;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.TagRepository;
import dev.tagyard.port.Write;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and swaps keys, and delegates heads, commits, hints and purges. */
final class DynamoDbRepository implements TagRepository {
  private final Table table;
  private final Heads heads;
  private final Committer committer;
  private final KeyspaceRegistry keyspaces;
  private final FormatOneMigration migration;
  private final Hints hints;

  DynamoDbRepository(
      Table table,
      Heads heads,
      Committer committer,
      KeyspaceRegistry keyspaces,
      FormatOneMigration migration) {
    this.table = table;
    this.heads = heads;
    this.committer = committer;
    this.keyspaces = keyspaces;
    this.migration = migration;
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
  public CompletableFuture<Map<StoreKey, String>> get(
      TenantId tenant, Keyspace keyspace, Set<StoreKey> keys) {
    return table
        .getAll(keys.stream().map(key -> Layout.keyOf(tenant, key)).toList())
        .thenCompose(
            items ->
                keyspace.equals(Keyspace.DOCUMENTS)
                    ? migration.migrateDocuments(tenant, items)
                    : completedFuture(items))
        .thenApply(
            items ->
                items.stream()
                    .collect(
                        toMap(
                            item -> Layout.scanKey(keyspace, item.key()),
                            item -> item.text(Layout.VALUE))));
  }

  @Override
  public CompletableFuture<List<StoreKey>> scan(TenantId tenant, Range range) {
    return query(Layout.rangeOf(tenant, range), key -> Layout.scanKey(range.keyspace(), key));
  }

  @Override
  public CompletableFuture<Boolean> swap(
      TenantId tenant, StoreKey key, @Nullable String expected, @Nullable String next) {
    Action swap =
        CommitActions.of(tenant, next == null ? Write.delete(key) : Write.put(key, next))
            .onlyIf(expected == null ? Condition.NO_ITEM : Condition.is(Layout.VALUE, expected));
    return keyspaces
        .register(Stream.of(key.keyspace()))
        .thenCompose(registered -> table.transact(List.of(swap)));
  }

  @Override
  public CompletableFuture<List<TenantId>> tenants(@Nullable TenantId after, int limit) {
    Bound low = after == null ? null : Bound.excluding(after.value());
    return query(
        ItemRange.of(Layout.TENANTS, limit).within(List.of(), low, null), Layout::listedTenant);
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
                    : keyspaces.load().thenCompose(new Purge(table, tenant, version)::run));
  }

  private <V> CompletableFuture<List<V>> query(ItemRange range, Function<ItemKey, V> reader) {
    return table
        .query(range.keysOnly())
        .thenApply(items -> items.stream().map(Item::key).map(reader).toList());
  }
}
