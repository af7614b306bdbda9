package dev.tagyard.port;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The keyspaces of a {@link TagRepository}: three operations on keys, and the typed records that
 * are read through them.
 */
public interface RecordStore {
  /**
   * The values of those keys that are there. The keys, one or any number more, are all in {@code
   * scan}, which has values.
   */
  CompletableFuture<Map<StoreKey, String>> get(
      TenantId tenant, Keyspace keyspace, Set<StoreKey> keys);

  /**
   * The first {@link Range#limit} keys in the range, in its order. Fewer means that there are no
   * more. The cost follows the keys returned, not the size of the tenant.
   */
  CompletableFuture<List<StoreKey>> scan(TenantId tenant, Range range);

  /**
   * Atomically sets a key's value to {@code next}, outside the head, if it is {@code expected}.
   * Null is no value, and at most one of the two is null. It needs no head, and makes none. It is
   * not for tags, counts, entities or taggings, which only commits write.
   *
   * @return whether it was set
   */
  CompletableFuture<Boolean> swap(
      TenantId tenant, StoreKey key, @Nullable String expected, @Nullable String next);

  /** The tags with these ids, in any order. */
  default CompletableFuture<List<Tag>> tags(TenantId tenant, Set<TagId> ids) {
    return records(tenant, RecordCodec.TAG, ids.stream().map(id -> Keyspace.TAGS.key(id.value())));
  }

  /** The tags that have one of these as their name or an alias, each once, in any order. */
  default CompletableFuture<List<Tag>> tagsNamed(TenantId tenant, Set<TagName> names) {
    return values(tenant, names.stream().map(name -> Keyspace.NAME_OWNERS.key(name.value())))
        .thenCompose(
            owners ->
                tags(tenant, owners.values().stream().map(TagId::new).collect(Collectors.toSet())))
        .thenApply(
            tags ->
                tags.stream()
                    .filter(tag -> tag.names().stream().anyMatch(names::contains))
                    .toList());
  }

  /** The counts of those of these tags that are in use. */
  default CompletableFuture<Map<TagId, TagCounts>> counts(TenantId tenant, Set<TagId> ids) {
    return values(tenant, ids.stream().map(id -> Keyspace.COUNTS.key(id.value())))
        .thenApply(
            found ->
                found.entrySet().stream()
                    .collect(
                        Collectors.toMap(
                            entry -> entry.getKey().tag(),
                            entry -> RecordCodec.decodeCounts(entry.getValue()))));
  }

  /** The summaries of these entities, in any order. */
  default CompletableFuture<List<EntitySummary>> entities(
      TenantId tenant, Set<EntityRef> entities) {
    return records(tenant, RecordCodec.ENTITY, entities.stream().map(StoreKey::of));
  }

  /** The taggings with these keys, in any order. */
  default CompletableFuture<List<Tagging>> taggings(TenantId tenant, Set<TaggingKey> keys) {
    return records(tenant, RecordCodec.TAGGING, keys.stream().map(StoreKey::of));
  }

  /** One document, whether it was written by a commit or by {@link #swapDocument}. */
  default CompletableFuture<Optional<Document>> document(TenantId tenant, String kind, String id) {
    return records(tenant, RecordCodec.DOCUMENT, Stream.of(Keyspace.DOCUMENTS.key(kind, id)))
        .thenApply(found -> found.stream().findFirst());
  }

  /**
   * The first {@code limit} documents of a kind with an id after {@code afterId}, by id. Fewer
   * means that there are no more.
   */
  default CompletableFuture<List<Document>> documents(
      TenantId tenant, String kind, @Nullable String afterId, int limit) {
    Range range =
        Range.of(Keyspace.DOCUMENTS, kind)
            .low(afterId == null ? null : Bound.excluding(afterId))
            .limit(limit);
    return scan(tenant, range)
        .thenCompose(
            keys ->
                records(tenant, RecordCodec.DOCUMENT, keys.stream())
                    .thenCompose(
                        found ->
                            // One that was deleted between the two reads must not end a walk early.
                            keys.size() == limit && found.size() < limit
                                ? documents(
                                        tenant,
                                        kind,
                                        keys.get(limit - 1).parts().get(1),
                                        limit - found.size())
                                    .thenApply(more -> Stream.concat(found.stream(), more.stream()))
                                : completedFuture(found.stream())))
        .thenApply(
            found -> found.sorted(Comparator.comparing(Document::id, Text::compare)).toList());
  }

  /** As {@link #swap}, for a document. */
  default CompletableFuture<Boolean> swapDocument(TenantId tenant, Change<Document> change) {
    RecordCodec<Document> codec = RecordCodec.DOCUMENT;
    return swap(
        tenant,
        codec.keyOf(change.latest()),
        change.before() == null ? null : codec.encode(change.before()),
        change.after() == null ? null : codec.encode(change.after()));
  }

  /** The changes with the counts that they lead to, from those that are stored now. */
  default CompletableFuture<Changes> withCounts(TenantId tenant, Changes changes) {
    return counts(tenant, changes.countDeltas().keySet()).thenApply(changes::withCounts);
  }

  private <T> CompletableFuture<List<T>> records(
      TenantId tenant, RecordCodec<T> codec, Stream<StoreKey> keys) {
    return values(tenant, keys)
        .thenApply(
            found ->
                found.entrySet().stream()
                    .map(entry -> codec.decode(entry.getKey(), entry.getValue()))
                    .toList());
  }

  private CompletableFuture<Map<StoreKey, String>> values(TenantId tenant, Stream<StoreKey> keys) {
    Set<StoreKey> all = keys.collect(Collectors.toSet());
    return all.isEmpty()
        ? completedFuture(Map.of())
        : get(tenant, all.iterator().next().keyspace(), all);
  }
}
