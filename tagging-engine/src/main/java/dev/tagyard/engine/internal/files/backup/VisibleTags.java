package dev.tagyard.engine.internal.files.backup;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.engine.internal.files.snapshot.StoredTenant;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Finds the tags that a tenant's records name, its own or the system's, and keeps some. */
final class VisibleTags {
  private static final int KEPT = 10_000;

  private final StoredTenant tenant;
  private final StoredTenant system;
  private final Cache<TagId, Tag> kept = Caffeine.newBuilder().maximumSize(KEPT).build();

  VisibleTags(StoredTenant tenant) {
    this.tenant = tenant;
    this.system = tenant.system();
  }

  /** Those that exist among these. */
  Map<TagId, Tag> find(Collection<TagId> ids) {
    return kept.getAll(ids, missing -> load(Set.copyOf(missing)));
  }

  private Map<TagId, Tag> load(Set<TagId> ids) {
    Map<TagId, Tag> found = new HashMap<>();
    tenant.tags(ids).forEach(tag -> found.put(tag.id(), tag));
    if (found.size() < ids.size()) {
      system
          .tags(ids.stream().filter(id -> !found.containsKey(id)).toList())
          .forEach(tag -> found.put(tag.id(), tag));
    }
    return found;
  }
}
