package dev.tagyard.engine.internal.support;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.port.Changes;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.TagRepository;
import dev.tagyard.port.Write;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How many pending taggings each tag has. A commit that changes the number stores it. A tag with no
 * stored number, as after a migration, has its keys in {@link Keyspace#PENDING} counted instead.
 */
public final class PendingCounts {
  public static final Keyspace STORED = Keyspace.records(34, "pending-counts", Keyspace.Part.TAG);

  private PendingCounts() {}

  /** Leaves out the tags that have none. */
  public static CompletableFuture<Map<TagId, Long>> read(
      TagRepository repository, TenantId tenant, Collection<TagId> tags) {
    if (tags.isEmpty()) {
      return completedFuture(Map.of());
    }
    return repository
        .get(
            tenant,
            STORED,
            tags.stream().map(tag -> STORED.key(tag.value())).collect(Collectors.toSet()))
        .thenCompose(
            stored -> {
              Map<TagId, Long> counts = new HashMap<>();
              stored.forEach((key, value) -> counts.put(key.tag(), Long.valueOf(value)));
              List<String> others =
                  tags.stream().filter(tag -> !counts.containsKey(tag)).map(TagId::value).toList();
              return Pager.walkAmong(
                      Keyspace.PENDING,
                      others,
                      range -> repository.scan(tenant, range),
                      key -> counts.merge(key.tag(), 1L, Long::sum))
                  .thenApply(done -> counts);
            });
  }

  /**
   * The changes with the numbers that they lead to. It reads the store, if it must, after {@code
   * settled}.
   */
  public static CompletableFuture<Changes> addTo(
      Changes changes, TagRepository repository, TenantId tenant, CompletableFuture<Void> settled) {
    Map<TagId, Long> deltas = new HashMap<>();
    for (Change<Tagging> change : changes.taggings()) {
      long delta = count(change.after()) - count(change.before());
      if (delta != 0) {
        deltas.merge(change.latest().tag(), delta, Long::sum);
      }
    }
    if (deltas.isEmpty()) {
      return completedFuture(changes);
    }
    return settled
        .thenCompose(unused -> read(repository, tenant, deltas.keySet()))
        .thenApply(
            before ->
                changes.with(
                    deltas.entrySet().stream()
                        .map(
                            delta ->
                                write(
                                    delta.getKey(),
                                    before.getOrDefault(delta.getKey(), 0L) + delta.getValue()))
                        .toList()));
  }

  private static Write write(TagId tag, long count) {
    StoreKey key = STORED.key(tag.value());
    return count == 0 ? Write.delete(key) : Write.put(key, Long.toString(count));
  }

  private static long count(@Nullable Tagging tagging) {
    return tagging != null && tagging.status() == Status.PENDING ? 1 : 0;
  }
}
