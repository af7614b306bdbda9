package dev.tagyard.engine.internal.files.dryrun;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.supplyAsync;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.Text;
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
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A repository as it would be after some commits, which never reach it. It has one writer, so no
 * commit conflicts, and no background work.
 */
final class OverlayRepository implements TagRepository {
  private static final Comparator<StoreKey> KEY_ORDER =
      Comparator.comparing(key -> String.join("\0", key.parts()), Text::compare);

  private final TagRepository stored;
  private final UnsentWrites writes;
  private final Executor workers;
  private final Map<TenantId, Head> heads = new ConcurrentHashMap<>();

  OverlayRepository(TagRepository stored, UnsentWrites writes, Executor workers) {
    this.stored = stored;
    this.writes = writes;
    this.workers = workers;
  }

  @Override
  public CompletableFuture<Head> head(TenantId tenant) {
    Head own = heads.get(tenant);
    return own != null
        ? completedFuture(own)
        : stored.head(tenant).thenApply(head -> head.withClaim(null));
  }

  @Override
  public CompletableFuture<CommitOutcome> commit(Commit commit) {
    return supplyAsync(
        () -> {
          writes.add(commit);
          heads.put(commit.tenant(), commit.next());
          return CommitOutcome.COMMITTED;
        },
        workers);
  }

  @Override
  public CompletableFuture<Map<StoreKey, String>> get(
      TenantId tenant, Keyspace keyspace, Set<StoreKey> keys) {
    return supplyAsync(() -> writes.to(tenant, keyspace, keys), workers)
        .thenCompose(
            own -> {
              Set<StoreKey> rest = new HashSet<>(keys);
              own.forEach(write -> rest.remove(write.key()));
              return rest.isEmpty()
                  ? completedFuture(overlaid(Map.of(), own))
                  : stored.get(tenant, keyspace, rest).thenApply(found -> overlaid(found, own));
            });
  }

  @Override
  public CompletableFuture<List<StoreKey>> scan(TenantId tenant, Range range) {
    return stored
        .scan(tenant, range)
        .thenComposeAsync(found -> merge(tenant, range, found, writes.in(tenant, range)), workers);
  }

  /** Both lists are whole only up to the earlier end of those that the limit cut. */
  private CompletableFuture<List<StoreKey>> merge(
      TenantId tenant, Range range, List<StoreKey> found, List<Write> own) {
    NavigableSet<StoreKey> keys = new TreeSet<>(KEY_ORDER);
    keys.addAll(found);
    own.stream().filter(write -> !write.isDelete()).map(Write::key).forEach(keys::add);
    own.stream().filter(Write::isDelete).map(Write::key).forEach(keys::remove);
    StoreKey end =
        Stream.of(found, own.stream().map(Write::key).toList())
            .filter(page -> page.size() == range.limit())
            .map(page -> page.get(page.size() - 1))
            .min(KEY_ORDER)
            .orElse(null);
    List<StoreKey> page =
        (end == null ? keys : keys.headSet(end, true)).stream().limit(range.limit()).toList();
    return end == null || page.size() == range.limit()
        ? completedFuture(page)
        : scan(tenant, range.after(end))
            .thenApply(
                more -> Stream.concat(page.stream(), more.stream()).limit(range.limit()).toList());
  }

  private static Map<StoreKey, String> overlaid(Map<StoreKey, String> found, List<Write> own) {
    Map<StoreKey, String> values = new HashMap<>(found);
    own.stream()
        .filter(write -> !write.isDelete())
        .forEach(write -> values.put(write.key(), write.value()));
    return values;
  }

  @Override
  public CompletableFuture<Void> markDue(DueHint hint) {
    return CompletableFuture.allOf();
  }

  @Override
  public CompletableFuture<Boolean> swap(
      TenantId tenant, StoreKey key, @Nullable String expected, @Nullable String next) {
    throw notForWriters();
  }

  @Override
  public CompletableFuture<Head> swapClaim(
      TenantId tenant, @Nullable String expected, @Nullable String next) {
    throw notForWriters();
  }

  @Override
  public CompletableFuture<List<TenantId>> tenants(@Nullable TenantId after, int limit) {
    throw notForWriters();
  }

  @Override
  public CompletableFuture<List<DueHint>> due(Instant until, int limit) {
    throw notForWriters();
  }

  @Override
  public CompletableFuture<Void> postponeDue(DueHint seen, @Nullable Instant next) {
    throw notForWriters();
  }

  @Override
  public CompletableFuture<Boolean> purge(TenantId tenant, String version) {
    throw notForWriters();
  }

  private static UnsupportedOperationException notForWriters() {
    return new UnsupportedOperationException("a lone writer has no need of this");
  }
}
