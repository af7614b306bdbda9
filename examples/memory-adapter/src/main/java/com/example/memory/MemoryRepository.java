package com.example.memory;

import com.example.memory.MemoryDatabase.HintKey;
import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.DueHint;
import dev.tagyard.port.Head;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.TagRepository;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Translates each call, and decides nothing. */
record MemoryRepository(Connection connection) implements TagRepository {
  @Override
  public CompletableFuture<Head> head(TenantId tenant) {
    return connection.read(tenant, data -> data.head);
  }

  @Override
  public CompletableFuture<CommitOutcome> commit(Commit commit) {
    if (connection.isClosed()) {
      return CompletableFuture.completedFuture(CommitOutcome.UNAVAILABLE);
    }
    return connection
        .call(
            database -> {
              Head head = database.read(commit.tenant()).head;
              boolean free = head.claim() == null || head.claim().equals(commit.base().claim());
              if (!free || !head.version().equals(commit.base().version())) {
                return CommitOutcome.CONFLICT;
              }
              database.write(commit.tenant()).apply(commit);
              database.listeners.forEach(listener -> listener.accept(commit.tenant()));
              return CommitOutcome.COMMITTED;
            })
        .exceptionally(failure -> CommitOutcome.UNKNOWN);
  }

  @Override
  public CompletableFuture<Head> swapClaim(
      TenantId tenant, @Nullable String expected, @Nullable String next) {
    return connection.read(
        tenant,
        data -> {
          if (!data.head.isEmpty() && Objects.equals(data.head.claim(), expected)) {
            data.head = data.head.withClaim(next);
          }
          return data.head;
        });
  }

  @Override
  public CompletableFuture<Map<StoreKey, String>> get(
      TenantId tenant, Keyspace keyspace, Set<StoreKey> keys) {
    return connection.read(
        tenant,
        data ->
            keys.stream()
                .filter(data.values::containsKey)
                .collect(Collectors.toMap(key -> key, data.values::get)));
  }

  @Override
  public CompletableFuture<List<StoreKey>> scan(TenantId tenant, Range range) {
    return connection.read(tenant, data -> data.scan(range));
  }

  @Override
  public CompletableFuture<Boolean> swap(
      TenantId tenant, StoreKey key, @Nullable String expected, @Nullable String next) {
    return connection.call(
        database -> {
          boolean same = Objects.equals(database.read(tenant).values.get(key), expected);
          if (same) {
            database.write(tenant).put(key, next);
          }
          return same;
        });
  }

  @Override
  public CompletableFuture<List<TenantId>> tenants(@Nullable TenantId after, int limit) {
    return connection.call(
        database ->
            (after == null ? database.tenants : database.tenants.tailMap(after, false))
                .keySet().stream()
                    .filter(tenant -> !database.read(tenant).head.isEmpty())
                    .limit(limit)
                    .toList());
  }

  @Override
  public CompletableFuture<Void> markDue(DueHint hint) {
    return connection.run(
        database ->
            database.hints.merge(
                HintKey.of(hint),
                hint,
                (old, unused) -> old.at().isBefore(hint.at()) ? moved(hint, old.at()) : hint));
  }

  @Override
  public CompletableFuture<List<DueHint>> due(Instant until, int limit) {
    return connection.call(
        database ->
            database.hints.values().stream()
                .filter(hint -> !hint.at().isAfter(until))
                .sorted(Comparator.comparing(DueHint::at))
                .limit(limit)
                .toList());
  }

  @Override
  public CompletableFuture<Void> postponeDue(DueHint seen, @Nullable Instant next) {
    DueHint postponed = next == null ? null : moved(seen, next);
    return connection.run(
        database ->
            database.hints.computeIfPresent(
                HintKey.of(seen),
                (unused, stored) -> stored.token().equals(seen.token()) ? postponed : stored));
  }

  @Override
  public CompletableFuture<Boolean> purge(TenantId tenant, String version) {
    return connection.call(
        database -> {
          if (database.read(tenant).head.version().equals(version)) {
            database.tenants.remove(tenant);
          }
          return true;
        });
  }

  private static DueHint moved(DueHint hint, Instant at) {
    return new DueHint(hint.tenant(), hint.task(), at, hint.token());
  }
}
