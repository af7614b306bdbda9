package com.example.memory;

import com.example.memory.MemoryDatabase.HintKey;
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
import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.Document;
import dev.tagyard.port.DueHint;
import dev.tagyard.port.Head;
import dev.tagyard.port.Range;
import dev.tagyard.port.ScanKey;
import dev.tagyard.port.TagRepository;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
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
  public CompletableFuture<List<Tag>> tags(TenantId tenant, Set<TagId> ids) {
    return connection.read(tenant, data -> pick(data.tags, ids));
  }

  @Override
  public CompletableFuture<List<Tag>> tagsNamed(TenantId tenant, Set<TagName> names) {
    return connection.read(tenant, data -> pick(data.tags, Set.copyOf(pick(data.names, names))));
  }

  @Override
  public CompletableFuture<Map<TagId, TagCounts>> counts(TenantId tenant, Set<TagId> ids) {
    return connection.read(
        tenant,
        data ->
            ids.stream()
                .filter(data.counts::containsKey)
                .collect(Collectors.toMap(id -> id, data.counts::get)));
  }

  @Override
  public CompletableFuture<List<EntitySummary>> entities(TenantId tenant, Set<EntityRef> entities) {
    return connection.read(tenant, data -> pick(data.entities, entities));
  }

  @Override
  public CompletableFuture<List<Tagging>> taggings(TenantId tenant, Set<TaggingKey> keys) {
    return connection.read(tenant, data -> pick(data.taggings, keys));
  }

  @Override
  public CompletableFuture<List<ScanKey>> scan(TenantId tenant, Range range) {
    return connection.read(tenant, data -> data.scan(range));
  }

  @Override
  public CompletableFuture<Optional<Document>> document(TenantId tenant, String kind, String id) {
    return connection.read(tenant, data -> Optional.ofNullable(data.documents(kind).get(id)));
  }

  @Override
  public CompletableFuture<List<Document>> documents(
      TenantId tenant, String kind, @Nullable String afterId, int limit) {
    return connection.read(
        tenant,
        data -> after(data.documents(kind), afterId).values().stream().limit(limit).toList());
  }

  @Override
  public CompletableFuture<Boolean> swapDocument(TenantId tenant, Change<Document> change) {
    Document named = change.latest();
    return connection.call(
        database -> {
          Document stored = database.read(tenant).documents(named.kind()).get(named.id());
          boolean expected = versionOf(stored).equals(versionOf(change.before()));
          if (expected) {
            database.write(tenant).putDocument(change);
          }
          return expected;
        });
  }

  @Override
  public CompletableFuture<List<TenantId>> tenants(@Nullable TenantId after, int limit) {
    return connection.call(
        database ->
            after(database.tenants, after).keySet().stream()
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

  private static <K, V> List<V> pick(Map<K, V> records, Set<K> keys) {
    return keys.stream().map(records::get).filter(Objects::nonNull).toList();
  }

  private static <K, V> Map<K, V> after(NavigableMap<K, V> records, @Nullable K key) {
    return key == null ? records : records.tailMap(key, false);
  }

  private static Optional<String> versionOf(@Nullable Document document) {
    return Optional.ofNullable(document).map(Document::version);
  }

  private static DueHint moved(DueHint hint, Instant at) {
    return new DueHint(hint.tenant(), hint.chore(), at, hint.token());
  }
}
