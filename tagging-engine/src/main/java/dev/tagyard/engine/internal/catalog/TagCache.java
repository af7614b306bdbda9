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
import dev.tagyard.engine.internal.support.Node;
import dev.tagyard.engine.internal.support.memory.Footprint;
import dev.tagyard.engine.internal.support.memory.HeapShare;
import dev.tagyard.port.Commit;
import dev.tagyard.port.Head;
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
 * Tenants' own tags. Entries belong to an edition of a catalog, which lasts until a tag changes; a
 * commit of this node's that only adds tags carries the edition on.
 */
final class TagCache {

  private static final int EDITIONS = 50_000;

  private final Node node;
  private final Cache<Version, Object> editions =
      Caffeine.newBuilder().maximumSize(EDITIONS).executor(Runnable::run).build();

  /** A tag by its edition; or that there is none, by the version that was asked. */
  private final Cache<Key, Optional<Tag>> entries =
      Caffeine.newBuilder()
          .maximumWeight(HeapShare.TAG_CACHE.bytes())
          .weigher(TagCache::weigh)
          .executor(Runnable::run)
          .build();

  private record Version(TenantId tenant, String catalogVersion) {}

  private record Key(Object scope, TagRef ref) {}

  TagCache(Node node) {
    this.node = node;
  }

  /** The tags that exist among these, in a map that the caller may add to. */
  CompletableFuture<Map<TagRef, Tag>> find(
      TenantId tenant, Head head, Collection<? extends TagRef> refs) {
    var version = new Version(tenant, head.catalogVersion());
    // A read can meet tags that are newer than its head. Every other version is then past for good,
    // but the empty one comes back when the tenant is erased, so nothing may be kept under it.
    Object edition =
        head.catalogVersion().isEmpty()
            ? new Object()
            : editions.get(version, unused -> new Object());
    Map<TagRef, Tag> found = new HashMap<>();
    Set<TagId> ids = new HashSet<>();
    Set<TagName> names = new HashSet<>();
    for (TagRef ref : refs) {
      Optional<Tag> cached = entries.getIfPresent(new Key(edition, ref));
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
              loaded.forEach((ref, tag) -> entries.put(new Key(edition, ref), Optional.of(tag)));
              Stream.concat(ids.stream(), names.stream())
                  .filter(loaded::containsKey)
                  .forEach(ref -> found.put(ref, loaded.get(ref)));
              names.stream()
                  .filter(name -> !loaded.containsKey(name))
                  .forEach(name -> entries.put(new Key(version, name), Optional.empty()));
              return found;
            });
  }

  void advance(Commit commit) {
    List<Change<Tag>> changes = commit.changes().tags();
    if (changes.isEmpty() || changes.stream().anyMatch(change -> change.before() != null)) {
      return;
    }
    // The old version gives its edition up: a store that fails over may return to that version.
    Object edition =
        requireNonNullElseGet(
            editions.asMap().remove(new Version(commit.tenant(), commit.base().catalogVersion())),
            Object::new);
    byRef(changes.stream().map(Change::latest))
        .forEach((ref, tag) -> entries.put(new Key(edition, ref), Optional.of(tag)));
    editions.put(new Version(commit.tenant(), commit.next().catalogVersion()), edition);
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
    return (ids.isEmpty() ? none : node.repository().tags(tenant, ids))
        .thenCombine(
            names.isEmpty() ? none : node.repository().tagsNamed(tenant, names),
            (byId, byName) -> byRef(Stream.concat(byId.stream(), byName.stream())));
  }

  private static int weigh(Key key, Optional<Tag> entry) {
    return Footprint.KEY + entry.map(Footprint::of).orElse(0L).intValue();
  }
}
