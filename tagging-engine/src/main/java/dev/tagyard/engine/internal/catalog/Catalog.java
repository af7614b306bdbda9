package dev.tagyard.engine.internal.catalog;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.decision.TagDecisions;
import dev.tagyard.domain.rule.LiveRule;
import dev.tagyard.engine.internal.support.memory.BulkReads;
import dev.tagyard.engine.internal.support.memory.ChunkedRead;
import dev.tagyard.port.Head;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One tenant's tags and settings at one head, together with the system's. */
public final class Catalog {
  private final TenantId tenant;
  private final Head head;
  private final Settings settings;
  private final SystemRecords system;
  private final TagCache ownTags;
  private final SystemCache systemCache;

  Catalog(
      TenantId tenant,
      Head head,
      Settings settings,
      SystemRecords system,
      TagCache ownTags,
      SystemCache systemCache) {
    this.tenant = tenant;
    this.head = head;
    this.settings = settings;
    this.system = system;
    this.ownTags = ownTags;
    this.systemCache = systemCache;
  }

  /** The tenant's own settings. */
  public Settings settings() {
    return settings;
  }

  /** The system's settings; none for the system tenant, whose own they are. */
  public Settings systemSettings() {
    return system.settings();
  }

  /** The rules that run here, in order. */
  public List<LiveRule> rules() {
    List<LiveRule> shared = system.settings().rules();
    return shared.isEmpty()
        ? settings.rules()
        : Stream.concat(shared.stream(), settings.rules().stream()).toList();
  }

  /** The system's tags as this tenant sees them, by name; none for the system tenant. */
  public List<Tag> systemTags() {
    return system.tags().stream().map(settings::localize).toList();
  }

  /** The system's tags that are under this one. */
  public List<TagId> systemChildren(TagId parent) {
    return system.children().getOrDefault(parent, List.of());
  }

  /** Null for a root, and for a tag that is not the system's. */
  public @Nullable TagId systemParent(TagId tag) {
    Tag found = system.byRef().get(tag);
    return found == null ? null : found.parent();
  }

  /** Whether any of the tenant's own tags has a parent. */
  public CompletableFuture<Boolean> hasOwnChildren() {
    return ownTags.hasChildren(tenant, head);
  }

  /** The tags that exist among these. The tenant's own names shadow the system's. */
  public CompletableFuture<Map<TagRef, Tag>> tags(Collection<? extends TagRef> refs) {
    List<? extends TagRef> perhapsOwn =
        refs.stream()
            .filter(ref -> ref instanceof TagName || !system.byRef().containsKey(ref))
            .toList();
    return ownTags
        .find(tenant, head, perhapsOwn)
        .thenCompose(
            found -> {
              if (addShared(system, refs, found) || tenant.isSystem()) {
                return completedFuture(found);
              }
              return systemCache
                  .fresh()
                  .thenApply(
                      fresh -> {
                        addShared(fresh, refs, found);
                        return found;
                      });
            });
  }

  /** As {@link #tags}, for any number of them. */
  public ChunkedRead<TagRef, Tag> tagsInChunks(BulkReads bulk) {
    return bulk.tags(tenant, this::tags);
  }

  /** The tag that a call is about, or {@code not-found}. */
  public CompletableFuture<Tag> require(TagRef ref) {
    return tags(List.of(ref))
        .thenApply(
            found ->
                Optional.ofNullable(found.get(ref)).orElseThrow(() -> TagDecisions.notFound(ref)));
  }

  /** Returns whether all have now been found. */
  private boolean addShared(
      SystemRecords shared, Collection<? extends TagRef> refs, Map<TagRef, Tag> found) {
    boolean complete = true;
    for (TagRef ref : refs) {
      if (!found.containsKey(ref)) {
        Tag tag = shared.byRef().get(settings.localize(ref));
        if (tag == null) {
          complete = false;
        } else {
          found.put(ref, settings.localize(tag));
        }
      }
    }
    return complete;
  }
}
