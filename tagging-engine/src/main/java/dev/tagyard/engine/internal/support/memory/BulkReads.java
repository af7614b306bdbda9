package dev.tagyard.engine.internal.support.memory;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toMap;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tagyard.domain.Limits;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.EventPublisher;
import dev.tagyard.port.LogPage;
import dev.tagyard.port.Store;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/**
 * Reads records whose sizes are unknown until they arrive. Each request to the store first reserves
 * memory for the largest reply that it could get.
 */
public final class BulkReads {
  private static final Duration TIMEOUT = Duration.ofSeconds(20);
  private static final Duration SIZE_MEMORY = Duration.ofMinutes(10);
  private static final int SIZES_REMEMBERED = 10_000;

  /** The size assumed for a record, until a larger one is seen in its tenant. */
  private enum Kind {
    ENTITY(Limits.STATE_BYTES),
    TAG(Limits.METADATA_BYTES + Limits.DESCRIPTION_BYTES),
    TAGGING(Limits.METADATA_BYTES),
    EVENT(Limits.METADATA_BYTES);

    private final long assumedBytes;

    Kind(long assumedBytes) {
      this.assumedBytes = assumedBytes;
    }
  }

  private record Records(TenantId tenant, Kind kind) {}

  private final Store store;
  private final MemoryBudget memory;
  private final Cache<Records, Long> largest =
      Caffeine.newBuilder()
          .maximumSize(SIZES_REMEMBERED)
          .expireAfterWrite(SIZE_MEMORY)
          .executor(Runnable::run)
          .build();

  public BulkReads(Store store, MemoryBudget memory) {
    this.store = store;
    this.memory = memory;
  }

  public ChunkedRead<EntityRef, EntitySummary> entities(TenantId tenant) {
    return chunked(
        new Records(tenant, Kind.ENTITY),
        keys ->
            store
                .repository()
                .entities(tenant, keys)
                .thenApply(found -> byKey(found, EntitySummary::entity)),
        Footprint::of);
  }

  public ChunkedRead<TaggingKey, Tagging> taggings(TenantId tenant) {
    return chunked(
        new Records(tenant, Kind.TAGGING),
        keys ->
            store
                .repository()
                .taggings(tenant, keys)
                .thenApply(found -> byKey(found, Tagging::key)),
        Footprint::of);
  }

  public ChunkedRead<TagId, Tag> storedTags(TenantId tenant) {
    return tags(
        tenant,
        ids -> store.repository().tags(tenant, ids).thenApply(found -> byKey(found, Tag::id)));
  }

  /** Tags come from {@code fetch}, which may have them cached. */
  public <K> ChunkedRead<K, Tag> tags(
      TenantId tenant, Function<Set<K>, CompletableFuture<Map<K, Tag>>> fetch) {
    return chunked(new Records(tenant, Kind.TAG), fetch, Footprint::of);
  }

  /** As {@link EventPublisher#read}, but the page may be short although more events follow. */
  public CompletableFuture<LogPage> events(TenantId tenant, long after, int limit) {
    var records = new Records(tenant, Kind.EVENT);
    int count = Math.min(limit, chunkSize(records));
    return withMemory(
        records,
        count,
        () ->
            store
                .events()
                .read(tenant, after, count)
                .thenApply(
                    page -> {
                      measure(records, page.events(), Footprint::of);
                      return page;
                    }));
  }

  /**
   * The events with the first of these rising sequences, read in one round. It stops where memory
   * does, and at an event that the store did not return.
   */
  public CompletableFuture<List<Envelope>> eventsAt(TenantId tenant, List<Long> sequences) {
    var records = new Records(tenant, Kind.EVENT);
    List<Long> wanted = sequences.subList(0, Math.min(sequences.size(), chunkSize(records)));
    return withMemory(
        records,
        wanted.size(),
        () ->
            Futures.all(readRuns(tenant, wanted))
                .thenApply(
                    pages -> {
                      List<Envelope> found =
                          pages.stream().flatMap(page -> page.events().stream()).toList();
                      measure(records, found, Footprint::of);
                      Map<Long, Envelope> bySequence = new HashMap<>();
                      found.forEach(event -> bySequence.put(event.sequence(), event));
                      return wanted.stream()
                          .takeWhile(bySequence::containsKey)
                          .map(bySequence::get)
                          .toList();
                    }));
  }

  /** One read for each run of consecutive sequences. */
  private List<CompletableFuture<LogPage>> readRuns(TenantId tenant, List<Long> sequences) {
    List<CompletableFuture<LogPage>> reads = new ArrayList<>();
    int start = 0;
    for (int end = 1; end <= sequences.size(); end++) {
      if (end == sequences.size() || sequences.get(end) > sequences.get(end - 1) + 1) {
        reads.add(store.events().read(tenant, sequences.get(start) - 1, end - start));
        start = end;
      }
    }
    return reads;
  }

  private <K, V> ChunkedRead<K, V> chunked(
      Records records,
      Function<Set<K>, CompletableFuture<Map<K, V>>> fetch,
      ToLongFunction<V> footprint) {
    return (keys, sink) -> {
      Iterator<K> rest = keys.iterator();
      return Futures.until(
          () -> {
            Set<K> chunk = next(rest, chunkSize(records));
            return chunk.isEmpty()
                ? completedFuture(true)
                : withMemory(
                    records,
                    chunk.size(),
                    () ->
                        fetch
                            .apply(chunk)
                            .thenApply(
                                found ->
                                    !sink.accept(
                                        chunk,
                                        found,
                                        measure(records, found.values(), footprint))));
          });
    };
  }

  private <T> CompletableFuture<T> withMemory(
      Records records, int count, Supplier<CompletableFuture<T>> read) {
    return memory
        .openStoreRead(records.tenant())
        .during(
            reservation ->
                reservation
                    .await(count * bytesEach(records), TIMEOUT)
                    .thenCompose(done -> read.get()));
  }

  private int chunkSize(Records records) {
    return (int) Math.max(1, memory.storeReadBytes() / bytesEach(records));
  }

  private long bytesEach(Records records) {
    return requireNonNullElse(largest.getIfPresent(records), records.kind().assumedBytes);
  }

  /** Returns the bytes of what was found, and notes a record that is larger than assumed. */
  private <V> long measure(Records records, Collection<V> found, ToLongFunction<V> footprint) {
    LongSummaryStatistics bytes = found.stream().mapToLong(footprint).summaryStatistics();
    if (bytes.getMax() >= bytesEach(records)) {
      largest.put(records, bytes.getMax());
    }
    return bytes.getSum();
  }

  private static <K> Set<K> next(Iterator<K> keys, int count) {
    Set<K> chunk = new HashSet<>();
    while (keys.hasNext() && chunk.size() < count) {
      chunk.add(keys.next());
    }
    return chunk;
  }

  private static <K, V> Map<K, V> byKey(List<V> records, Function<V, K> key) {
    return records.stream().collect(toMap(key, record -> record));
  }
}
