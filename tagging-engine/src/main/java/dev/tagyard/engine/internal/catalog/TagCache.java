package dev.tagyard.engine.internal.catalog;

import static java.util.Objects.requireNonNullElseGet;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tagyard.domain.Change;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.engine.internal.support.memory.Footprint;
import dev.tagyard.port.Commit;
import dev.tagyard.port.Head;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.TagRepository;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/**
 * Caches tenants' own tags. Entries belong to a generation of a tenant's catalog, which ends when a
 * tag changes. A commit of this node's that only adds tags keeps the generation.
 */
final class TagCache {

  private static final int GENERATIONS = 50_000;

  private final TagRepository repository;

  private final Cache<Version, Object> generations =
      Caffeine.newBuilder().maximumSize(GENERATIONS).executor(Runnable::run).build();

  /** Tags are keyed by generation. That a name has no tag is keyed by catalog version. */
  private final Cache<Key, Optional<Tag>> entries;

  private final Cache<Version, Boolean> hasChildren =
      Caffeine.newBuilder().maximumSize(GENERATIONS).executor(Runnable::run).build();

  private record Version(TenantId tenant, String catalogVersion) {}

  private record Key(Object scope, TagRef ref) {}

  TagCache(TagRepository repository, long maxBytes) {
    this.entries =
        Caffeine.newBuilder()
            .maximumWeight(maxBytes)
            .weigher(TagCache::weigh)
            .executor(Runnable::run)
            .build();
    this.repository = repository;
  }

  /** The tags that exist among these, in a map that the caller may add to. */
  CompletableFuture<Map<TagRef, Tag>> find(
      TenantId tenant, Head head, Collection<? extends TagRef> refs) {
    var version = new Version(tenant, head.catalogVersion());
    // A read can return tags that are newer than its head. That is harmless, as an old version
    // never returns, except the empty one after an erasure. So nothing is cached under that.
    Object generation =
        head.catalogVersion().isEmpty()
            ? new Object()
            : generations.get(version, unused -> new Object());
    Map<TagRef, Tag> found = new HashMap<>();
    Set<TagId> ids = new HashSet<>();
    Set<TagName> names = new HashSet<>();
    for (TagRef ref : refs) {
      Optional<Tag> cached = entries.getIfPresent(new Key(generation, ref));
      if (cached != null) {
        found.put(ref, cached.orElseThrow());
      } else if (ref instanceof TagId id) {
        ids.add(id);
      } else if (!head.catalogVersion().isEmpty()
          && entries.getIfPresent(new Key(version, ref)) == null) {
        names.add((TagName) ref);
      }
    }
    if (ids.isEmpty() && names.isEmpty()) {
      return completedFuture(found);
    }
    return load(tenant, ids, names)
        .thenApply(
            loaded -> {
              loaded.forEach((ref, tag) -> entries.put(new Key(generation, ref), Optional.of(tag)));
              Stream.concat(ids.stream(), names.stream())
                  .filter(loaded::containsKey)
                  .forEach(ref -> found.put(ref, loaded.get(ref)));
              names.stream()
                  .filter(name -> !loaded.containsKey(name))
                  .forEach(name -> entries.put(new Key(version, name), Optional.empty()));
              return found;
            });
  }

  /** Whether any of the tenant's own tags has a parent. */
  CompletableFuture<Boolean> hasChildren(TenantId tenant, Head head) {
    var version = new Version(tenant, head.catalogVersion());
    Boolean known =
        head.catalogVersion().isEmpty() ? Boolean.FALSE : hasChildren.getIfPresent(version);
    return known != null
        ? completedFuture(known)
        : repository
            .scan(tenant, Range.of(Keyspace.CHILDREN).limit(1))
            .thenApply(keys -> hasChildren.get(version, unused -> !keys.isEmpty()));
  }

  void advance(Commit commit) {
    List<Change<Tag>> changes = commit.changes().tags();
    if (changes.isEmpty() || changes.stream().anyMatch(change -> change.before() != null)) {
      return;
    }
    // The generation is removed from the old version, to which a store may return on failover.
    Object generation =
        requireNonNullElseGet(
            generations
                .asMap()
                .remove(new Version(commit.tenant(), commit.base().catalogVersion())),
            Object::new);
    byRef(changes.stream().map(Change::latest))
        .forEach((ref, tag) -> entries.put(new Key(generation, ref), Optional.of(tag)));
    generations.put(new Version(commit.tenant(), commit.next().catalogVersion()), generation);
  }

  /** Each tag by its id, its name and each alias. */
  static Map<TagRef, Tag> byRef(Stream<Tag> tags) {
    Map<TagRef, Tag> byRef = new HashMap<>();
    tags.forEach(
        tag -> {
          byRef.put(tag.id(), tag);
          tag.names().forEach(name -> byRef.put(name, tag));
        });
    return byRef;
  }

  private CompletableFuture<Map<TagRef, Tag>> load(
      TenantId tenant, Set<TagId> ids, Set<TagName> names) {
    CompletableFuture<List<Tag>> none = completedFuture(List.of());
    return (ids.isEmpty() ? none : repository.tags(tenant, ids))
        .thenCombine(
            names.isEmpty() ? none : repository.tagsNamed(tenant, names),
            (byId, byName) -> byRef(Stream.concat(byId.stream(), byName.stream())));
  }

  private static int weigh(Key key, Optional<Tag> entry) {
    return Footprint.KEY + entry.map(Footprint::of).orElse(0L).intValue();
  }
}
