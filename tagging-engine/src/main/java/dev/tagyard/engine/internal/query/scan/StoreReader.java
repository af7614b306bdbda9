package dev.tagyard.engine.internal.query.scan;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import dev.tagyard.engine.internal.query.selection.TagMerges;
import dev.tagyard.engine.internal.support.Pager;
import dev.tagyard.engine.internal.support.memory.BulkReads;
import dev.tagyard.engine.internal.support.memory.ChunkedRead;
import dev.tagyard.engine.internal.support.memory.Footprint;
import dev.tagyard.engine.internal.support.memory.Reservation;
import dev.tagyard.port.Head;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.LogPage;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.TagRepository;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/**
 * Reads one tenant from the store for one question, and charges each read to the work budget and
 * the memory reservation. A request, a key and a record each cost one unit of work. Its futures
 * complete on the executor, never on an event loop.
 */
public final class StoreReader {

  private final TagRepository repository;
  private final BulkReads bulk;
  private final Reservation memory;
  private final TenantId tenant;
  private final Executor executor;
  private final long budget;
  private final AtomicLong spent = new AtomicLong();
  private final AtomicLong sequence;
  private final TagMerges merges;

  // Guarded by this.
  private final Map<List<String>, Integer> largestBlocks = new HashMap<>();
  private int keysReserved;
  private long recordBytes;

  /** Takes the sequence of a head that the question has already read. */
  public StoreReader(
      TagRepository repository,
      BulkReads bulk,
      Reservation memory,
      TenantId tenant,
      Executor executor,
      long budget,
      long sequence,
      TagMerges merges) {
    this.repository = repository;
    this.bulk = bulk;
    this.memory = memory;
    this.tenant = tenant;
    this.executor = executor;
    this.budget = budget;
    this.sequence = new AtomicLong(sequence);
    this.merges = merges;
  }

  /** The sequence of the latest head that it has seen. Later reads see all up to there. */
  public long sequence() {
    return sequence.get();
  }

  /** Reads the head. It includes every commit that an earlier read saw any part of. */
  public CompletableFuture<Head> head() {
    return repository
        .head(tenant)
        .thenApplyAsync(
            head -> {
              sequence.set(head.sequence());
              return head;
            },
            executor);
  }

  public CompletableFuture<LogPage> events(long after, int limit) {
    return bulk.events(tenant, after, limit)
        .thenApplyAsync(
            page -> {
              spend(1L + page.events().size());
              reserveRecords(Footprint.sum(page.events(), Footprint::of));
              return page;
            },
            executor);
  }

  /** Reads a range. For the target of a tag merge, it includes the keys that have yet to move. */
  public CompletableFuture<List<StoreKey>> scan(Range range) {
    List<TagId> sources =
        range.keyspace().parts().get(0) == Keyspace.Part.TAG
            ? merges.sourcesOf(new TagId(range.prefix().get(0)))
            : List.of();
    return sources.isEmpty() ? scanStored(range) : MergeTargetScan.read(this, range, sources);
  }

  CompletableFuture<List<StoreKey>> scanStored(Range range) {
    return repository
        .scan(tenant, range)
        .thenApplyAsync(
            keys -> {
              spend(1L + keys.size());
              reserveKeys(range, keys.size());
              return keys;
            },
            executor);
  }

  /** Passes each block of a range to {@code visitor}, and returns how many keys there were. */
  public CompletableFuture<StoreResult<Long>> scanAll(
      Range range, Function<List<StoreKey>, CompletableFuture<Void>> visitor) {
    if (isSpent()) {
      return completedFuture(overBudget());
    }
    var count = new AtomicLong();
    var ended = new AtomicBoolean();
    return Pager.walk(
            range,
            this::scan,
            keys -> {
              count.addAndGet(keys.size());
              ended.set(keys.size() < range.limit());
              return visitor.apply(keys).thenApply(done -> !isSpent());
            })
        .thenApply(done -> ended.get() ? new StoreResult.Complete<>(count.get()) : overBudget());
  }

  public CompletableFuture<List<EntitySummary>> entities(Collection<EntityRef> entities) {
    return records(bulk.entities(tenant), entities);
  }

  public CompletableFuture<List<Tagging>> taggings(Collection<TaggingKey> keys) {
    return records(bulk.taggings(tenant), keys);
  }

  public CompletableFuture<List<Tag>> tags(Collection<TagId> ids) {
    return records(bulk.storedTags(tenant), ids);
  }

  public CompletableFuture<Map<TagId, TagCounts>> counts(Collection<TagId> ids) {
    spend(ids.size());
    return repository.counts(tenant, Set.copyOf(ids)).thenApplyAsync(counts -> counts, executor);
  }

  /** Charges work and memory for entries that the question holds until it ends. */
  public void keep(int entries) {
    if (entries > 0) {
      spend(entries);
      memory.grow((long) entries * Footprint.KEY);
    }
  }

  /** Charges for what a question reads by other means. */
  public void spend(long units) {
    spent.addAndGet(units);
  }

  /** For a read that cannot stop part of the way. */
  public void requireBudget() {
    if (isSpent()) {
      throw refusal();
    }
  }

  <T> StoreResult<T> overBudget() {
    return new StoreResult.OverBudget<>(refusal());
  }

  private Refusal refusal() {
    return Code.OVERLOADED.refusal(
        "an exact answer takes more than the work budget of %d keys and records; narrow the"
            + " question or raise the budget",
        budget);
  }

  public long budget() {
    return budget;
  }

  boolean isSpent() {
    return left() < 0;
  }

  long left() {
    return budget - spent.get();
  }

  private <K, V> CompletableFuture<List<V>> records(ChunkedRead<K, V> source, Collection<K> keys) {
    List<V> all = new ArrayList<>();
    var bytes = new AtomicLong();
    return source
        .read(
            Set.copyOf(keys),
            (asked, found, chunkBytes) -> {
              reserveRecords(bytes.addAndGet(chunkBytes));
              all.addAll(found.values());
              return true;
            })
        .thenApplyAsync(
            unused -> {
              spend(1L + all.size());
              return all;
            },
            executor);
  }

  /** Reserves memory for records. Each read replaces the last, so only the largest counts. */
  private synchronized void reserveRecords(long bytes) {
    if (bytes > recordBytes) {
      memory.grow(bytes - recordBytes);
      recordBytes = bytes;
    }
  }

  /** Reserves memory for keys. A merge holds one block per scan, up to a limit for all of them. */
  private synchronized void reserveKeys(Range range, int keys) {
    int more =
        Math.min(
            keys - largestBlocks.getOrDefault(range.prefix(), 0),
            LeapfrogMerge.KEYS_IN_MEMORY - keysReserved);
    if (more > 0) {
      memory.grow((long) more * Footprint.KEY);
      largestBlocks.put(range.prefix(), keys);
      keysReserved += more;
    }
  }
}
