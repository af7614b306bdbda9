package dev.tagyard.engine.internal.write;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.engine.internal.support.PendingCounts;
import dev.tagyard.port.Changes;
import dev.tagyard.port.Commit;
import dev.tagyard.port.TagRepository;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** The counts at one batch's base, which it reads in order to rewrite them. */
final class BatchCounts {
  private final TagRepository repository;
  private final TenantId tenant;
  private final Map<TagId, TagCounts> cached;
  private final Map<TagId, TagCounts> known;
  private final CompletableFuture<Void> landed;

  BatchCounts(TagRepository repository, CountCache cache, BatchPlanner.Request request) {
    InFlight earlier = request.earlier();
    this.repository = repository;
    this.tenant = request.tenant();
    this.landed = earlier == null ? CompletableFuture.allOf() : earlier.landed();
    this.cached =
        earlier == null ? cache.at(tenant, request.head()) : cache.around(earlier.commit());
    this.known = earlier == null ? new HashMap<>() : CountCache.writtenBy(earlier.commit());
  }

  /** Reads those that are not yet known. One call must complete before the next. */
  CompletableFuture<Void> fetch(Collection<TagId> tags) {
    Set<TagId> missing = new HashSet<>();
    for (TagId tag : tags) {
      if (known.computeIfAbsent(tag, cached::get) == null) {
        missing.add(tag);
      }
    }
    return repository
        .counts(tenant, missing)
        .thenAccept(
            found ->
                missing.forEach(tag -> known.put(tag, found.getOrDefault(tag, TagCounts.ZERO))));
  }

  /** The commit with the new counts of every tag whose use it changes. */
  CompletableFuture<Commit> addTo(Commit commit) {
    Changes changes = commit.changes();
    for (Change<Tag> change : changes.tags()) {
      if (change.before() == null) {
        known.put(change.latest().id(), TagCounts.ZERO);
      }
    }
    return fetch(changes.countDeltas().keySet())
        .thenCompose(
            unused -> PendingCounts.addTo(changes.withCounts(known), repository, tenant, landed))
        .thenApply(
            counted -> new Commit(tenant, commit.base(), commit.next(), counted, commit.events()));
  }
}
