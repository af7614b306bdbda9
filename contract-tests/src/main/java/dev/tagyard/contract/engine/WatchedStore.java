package dev.tagyard.contract.engine;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.contract.fault.ForwardingStore;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import dev.tagyard.port.Head;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.LogPage;
import dev.tagyard.port.Range;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreKey;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** A store that counts the reads of the test's tenant, and can hold a scan back. */
final class WatchedStore extends ForwardingStore {
  private final AtomicLong keys = new AtomicLong();
  private final AtomicLong reads = new AtomicLong();
  private final CompletableFuture<Void> scanned = new CompletableFuture<>();
  private volatile CompletableFuture<Void> gate = completedFuture(null);
  private final Queue<Supplier<CompletableFuture<?>>> overlapping = new ConcurrentLinkedQueue<>();

  private volatile Function<Range, CompletableFuture<?>> beforeScans =
      range -> completedFuture(null);
  private volatile Supplier<CompletableFuture<?>> afterScans = () -> completedFuture(null);
  private volatile Supplier<CompletableFuture<?>> afterRecords = () -> completedFuture(null);

  WatchedStore(Store store) {
    super(store);
  }

  /** The keys scanned since the last call. */
  long takeKeys() {
    return keys.getAndSet(0);
  }

  /** The reads of heads, scans, records and the log since the last call. */
  long takeReads() {
    return reads.getAndSet(0);
  }

  /** Keeps back what scans of all taggings have read, until the future returned is completed. */
  CompletableFuture<Void> holdBuilds() {
    gate = new CompletableFuture<>();
    return gate;
  }

  /** Lets a write land just before the next scan of an entity. */
  void beforeScanOfEntity(Supplier<CompletableFuture<?>> write) {
    overlapping.add(write);
  }

  /** Lets a write land just before each of these scans. */
  void beforeScans(Predicate<Range> chosen, Supplier<CompletableFuture<?>> write) {
    beforeScans = range -> chosen.test(range) ? write.get() : completedFuture(null);
  }

  /** Lets a write land after each scan has been read, and before it is answered. */
  void afterScans(Supplier<CompletableFuture<?>> write) {
    afterScans = write;
  }

  /** The same, for each read of taggings' records. */
  void afterRecords(Supplier<CompletableFuture<?>> write) {
    afterRecords = write;
  }

  void awaitHeldBuild() {
    scanned.join();
  }

  @Override
  public CompletableFuture<Head> head(TenantId tenant) {
    return counted(tenant, super.head(tenant));
  }

  @Override
  public CompletableFuture<LogPage> read(TenantId tenant, long after, int limit) {
    return counted(tenant, super.read(tenant, after, limit));
  }

  @Override
  public CompletableFuture<List<Tag>> tags(TenantId tenant, Set<TagId> ids) {
    return counted(tenant, super.tags(tenant, ids));
  }

  @Override
  public CompletableFuture<List<Tag>> tagsNamed(TenantId tenant, Set<TagName> names) {
    return counted(tenant, super.tagsNamed(tenant, names));
  }

  @Override
  public CompletableFuture<List<EntitySummary>> entities(TenantId tenant, Set<EntityRef> entities) {
    return counted(tenant, super.entities(tenant, entities));
  }

  @Override
  public CompletableFuture<List<StoreKey>> scan(TenantId tenant, Range range) {
    var write = range.keyspace().equals(Keyspace.OF_ENTITY) ? overlapping.poll() : null;
    CompletableFuture<?> written = write == null ? beforeScans.apply(range) : write.get();
    return counted(tenant, written.thenCompose(done -> super.scan(tenant, range)))
        .thenCompose(found -> afterScans.get().thenApply(done -> found))
        .thenCompose(
            found -> {
              keys.addAndGet(tenant.isSystem() ? 0 : found.size());
              if (!range.keyspace().equals(Keyspace.BY_TAGGER) || !range.prefix().isEmpty()) {
                return completedFuture(found);
              }
              scanned.complete(null);
              return gate.thenApply(opened -> found);
            });
  }

  @Override
  public CompletableFuture<List<Tagging>> taggings(TenantId tenant, Set<TaggingKey> wanted) {
    return super.taggings(tenant, wanted)
        .thenCompose(found -> afterRecords.get().thenApply(done -> found));
  }

  private <T> CompletableFuture<T> counted(TenantId tenant, CompletableFuture<T> read) {
    reads.addAndGet(tenant.isSystem() ? 0 : 1);
    return read;
  }
}
